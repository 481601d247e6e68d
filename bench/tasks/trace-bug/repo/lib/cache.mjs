import { seconds } from "./duration.mjs";

export const cacheSeconds = () => seconds("1d2h");
