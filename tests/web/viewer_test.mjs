// Uses the viewer page as a person would. Its pictures are left in viewer_test/.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {mkdirSync, readdirSync, readFileSync, writeFileSync} from "node:fs";
import {after, afterEach, beforeEach, test} from "node:test";
import {gzipSync} from "node:zlib";
import {drivers, startBrowser, usePackage} from "./browser.mjs";
import {sampleModel} from "./sample_model.mjs";

const {PNG} = usePackage("pngjs");
const width = 640, height = 400, footerHeight = 40, model = "viewer_test/cubes.glb";
mkdirSync("viewer_test", {recursive: true});
writeFileSync(model, sampleModel());

const browser = await startBrowser(drivers.swiftShader);
after(() => browser.close());

let page, complaints;
beforeEach(async () => {
    page = await browser.newPage({viewport: {width, height: height + footerHeight}});
    page.setDefaultTimeout(120_000);
    complaints = [];
    page.on("pageerror", error => complaints.push(error.message));
    page.on("console", message => /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION)/.test(message.text()) && complaints.push(message.text()));
});
afterEach(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
});

const statusSays = text => page.locator("#status", {hasText: text}).waitFor();

async function openPaused() {
    await page.goto(`/viewer/index.html?paused&model=/${model}`);
    await statusSays(/^cubes.glb/);
}

async function drop(name, bytes) {
    const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
    }, [name, [...bytes]]);
    await page.dispatchEvent("canvas", "drop", {dataTransfer});
}

async function shown(name) {
    await page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
    return PNG.sync.read(await page.screenshot({path: `viewer_test/${name}.png`, clip: {x: 0, y: 0, width, height}}));
}

/** What the native command draws from the viewer's camera. */
async function native(name) {
    const camera = await page.evaluate(async () => (await import("./page.js")).viewer.cameraOptions());
    const file = `viewer_test/${name}.png`;
    execFileSync(process.env.SHEAF_COMMAND, ["render", model, "-o", file, "--size", `${width}x${height}`, "--aa", "msaa", ...camera.split(" ")]);
    return PNG.sync.read(readFileSync(file));
}

function psnr(a, b) {
    const squares = a.data.reduce((sum, value, i) => sum + (value - b.data[i]) ** 2, 0);
    return 10 * Math.log10(255 ** 2 * 3 * width * height / squares);
}

/** The mean place of the green cube's pixels. */
function findLift({data}) {
    const sum = {x: 0, y: 0, count: 0};
    for (let i = 0; i < width * height; ++i)
        if (data[4 * i + 1] > 1.5 * Math.max(data[4 * i], data[4 * i + 2]))
            Object.assign(sum, {x: sum.x + i % width, y: sum.y + Math.floor(i / width), count: sum.count + 1});
    assert.ok(sum.count > 2000, `only ${sum.count} pixels are green`);
    return {x: sum.x / sum.count, y: sum.y / sum.count};
}

test("The page is under 1.5 MB compressed", context => {
    const bytes = readdirSync("viewer").reduce((sum, file) => sum + gzipSync(readFileSync(`viewer/${file}`)).length, 0);
    context.diagnostic(`${bytes} bytes with gzip`);
    assert.ok(bytes < 1_500_000);
});

test("A fetched model looks as it does natively, before and after orbiting", async context => {
    await openPaused();
    const before = await shown("fetched"), agreement = psnr(before, await native("fetched-native"));
    context.diagnostic(`${agreement.toFixed(1)} dB`);
    assert.ok(agreement > 40);

    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(380, 230, {steps: 2});
    await page.mouse.up();
    await page.mouse.wheel(0, -100);
    const turned = await shown("turned");
    assert.ok(psnr(turned, before) < 25);
    assert.ok(psnr(turned, await native("turned-native")) > 40);
});

test("A dropped model plays its animation, and a bad file leaves it there", async () => {
    await openPaused();
    const atRest = findLift(await shown("at-rest"));
    await page.goto("/viewer/index.html");
    await statusSays("Drop");
    await drop("<b>dropped.glb", sampleModel());
    await statusSays(/^<b>dropped.glb/);
    for (let frame = 0; findLift(await shown("playing")).y > atRest.y - 20; ++frame) assert.ok(frame < 50, "it does not rise");

    await page.click("#play");
    const paused = await shown("paused");
    await drop("cut.glb", sampleModel().subarray(0, 1000));
    await statusSays(/cut.glb.*incomplete/);
    assert.equal(psnr(await shown("after-error"), paused), Infinity);
});

test("A click names and outlines what it hits", async () => {
    await openPaused();
    const plain = await shown("plain"), lift = findLift(plain);
    await page.mouse.click(lift.x, lift.y);
    await statusSays(/^lift$/);
    assert.ok(psnr(await shown("picked"), plain) < 40);
    await page.mouse.click(2, 2);
    assert.equal(psnr(await shown("unpicked"), plain), Infinity);
});

test("The same picture comes back after the context is lost", async () => {
    await openPaused();
    const before = await shown("before-loss");
    const saboteur = await page.evaluateHandle(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context"));
    await saboteur.evaluate(extension => extension.loseContext());
    await statusSays("Waiting");
    await saboteur.evaluate(extension => extension.restoreContext());
    await statusSays("is back");
    assert.equal(psnr(await shown("after-loss"), before), Infinity);
});
