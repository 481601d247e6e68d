export { saveAll } from "./save.mjs";
