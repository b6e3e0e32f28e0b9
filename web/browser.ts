// The built page and the browser that the tests and the benchmark open it in.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";

export const PAGE = pathToFileURL(`${import.meta.dirname}/dist/hunt.html`).href;

/** `CHROMIUM` names another browser than the `chromium` on the path. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
};
