// Headless Chromium, and a server on the loopback address for the working directory.
import {once} from "node:events";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {createRequire} from "node:module";
import path from "node:path";

/** A package from the build folder, which is the working directory. */
export const usePackage = createRequire(path.resolve("package.json"));

const types = {".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm"};

async function serve(request, response) {
    const file = path.join(".", new URL(request.url, "http://localhost").pathname);
    const contents = await readFile(file).catch(() => null);
    response.writeHead(contents ? 200 : 404, {"Content-Type": types[path.extname(file)] ?? "text/plain"});
    response.end(contents ?? "Not found");
}

/** The GPU that Chromium falls back on by itself, and Mesa, which rounds vertices as finely as real ones. */
export const drivers = {
    swiftShader: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    mesa: ["--use-gl=angle", "--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-gpu"],
};

export async function startBrowser(flags) {
    const server = createServer(serve).listen(0, "127.0.0.1");
    await once(server, "listening");
    const browser = await usePackage("playwright-core").chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: [...flags, "--disable-gpu-watchdog", "--disable-quic"],
        env: {...process.env, EGL_PLATFORM: "surfaceless"},
    });
    return {
        newPage: options => browser.newPage({baseURL: `http://127.0.0.1:${server.address().port}`, ...options}),
        async close() {
            await browser.close();
            server.close();
        },
    };
}
