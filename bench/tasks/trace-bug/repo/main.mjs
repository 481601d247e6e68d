import { cacheSeconds } from "./lib/cache.mjs";

console.log(cacheSeconds());
