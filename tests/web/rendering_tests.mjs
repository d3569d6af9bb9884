// Runs sheaf_gpu_tests on WebGL 2, with the arguments that this is given.
import {drivers, startBrowser} from "./browser.mjs";

const browser = await startBrowser(drivers.mesa);
const page = await browser.newPage();
// WebGL explains its errors only here.
page.on("console", message => /CONTEXT_LOST_WEBGL|GPU stall/.test(message.text()) || console.log(message.text()));
page.on("crash", () => process.exit(1));
await page.goto("/CMakeCache.txt");

process.exitCode = await page.evaluate(programArguments => new Promise((onExit, onAbort) => {
    const environment = {SHEAF_GL: "es3.0", SHEAF_SOFTWARE_PATHS: "0", SHEAF_TEST_DRIVER: "llvmpipe"};
    globalThis.Module = {arguments: programArguments, preRun: [module => Object.assign(module.ENV, environment)], onExit, onAbort};
    addEventListener("error", event => onAbort(event.error));
    addEventListener("unhandledrejection", event => onAbort(event.reason));
    document.head.append(Object.assign(document.createElement("script"), {src: "sheaf_gpu_tests.js"}));
}), process.argv.slice(2)) === 0 ? 0 : 1;
await browser.close();
