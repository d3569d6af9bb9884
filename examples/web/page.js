// Opens a model that is dropped, chosen, or named by ?model=URL. With ?paused, animations wait to be started.
import loadSheaf from "./sheaf_viewer.js";

const [canvas, status, playButton, fileInput] = ["picture", "status", "play", "file"].map(id => document.getElementById(id));
const query = new URLSearchParams(location.search);
const sheaf = await loadSheaf();

/** Shows what goes wrong in `action`, whether in JavaScript or in C++. */
async function reporting(action) {
    try {
        return await action();
    } catch (error) {
        const isFromSheaf = error instanceof WebAssembly.Exception;
        status.title = status.textContent = isFromSheaf ? sheaf.getExceptionMessage(error)[1] : error.message;
        if (isFromSheaf) sheaf.decrementExceptionRefcount(error);
    }
}

export const viewer = await reporting(() => new sheaf.Viewer("#picture"));
if (!viewer) throw new Error(`Sheaf needs WebGL 2: ${status.textContent}`);

// A frame is drawn only when something has changed.
let isPlaying = false, isLost = false, isFrameAsked = false, lastTime;

function askForFrame() {
    if (!isFrameAsked) requestAnimationFrame(time => reporting(() => drawFrame(time)));
    isFrameAsked = true;
}

function drawFrame(time) {
    isFrameAsked = false;
    if (isLost) return;
    if (isPlaying) viewer.advance((time - (lastTime ?? time)) / 1000);
    lastTime = isPlaying ? time : undefined;

    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(side => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    viewer.draw(width, height, devicePixelRatio);
    if (isPlaying) askForFrame();
}

function setPlaying(plays) {
    isPlaying = plays;
    playButton.textContent = plays ? "Pause" : "Play";
    askForFrame();
}

/** `source` is a File or a Response. */
async function open(source, name) {
    status.textContent = `Opening ${name}…`;
    viewer.open(await source.arrayBuffer(), name);
    status.textContent = name;
    playButton.hidden = !viewer.isAnimated();
    setPlaying(viewer.isAnimated() && !query.has("paused"));
}

async function openAddress(address) {
    const url = new URL(address, location), response = await fetch(url);
    if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
    await open(response, decodeURIComponent(url.pathname.split("/").pop()));
}

const openFile = file => file && reporting(() => open(file, file.name));
addEventListener("dragover", event => event.preventDefault());
addEventListener("drop", event => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
});
document.getElementById("choose").onclick = () => fileInput.click();
fileInput.onchange = () => openFile(fileInput.files[0]);
playButton.onclick = () => setPlaying(!isPlaying);

// One pointer orbits, or pans with its right button or Shift. Two fingers pinch. A press that hardly moves selects.
const pointers = new Map();
let travelled = 0;
const spread = () => {
    const [first, second] = pointers.values();
    return Math.max(1, Math.hypot(first.x - second.x, first.y - second.y));
};

canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (pointers.size === 1) travelled = 0;
};
canvas.onpointermove = event => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const spreadBefore = pointers.size > 1 ? spread() : 0;
    pointers.set(event.pointerId, event);
    const right = (event.x - last.x) * devicePixelRatio, down = (event.y - last.y) * devicePixelRatio;
    travelled += Math.hypot(event.x - last.x, event.y - last.y);
    if (pointers.size > 1) {
        viewer.zoom(Math.log(spreadBefore / spread()) / Math.log(0.85));
        viewer.pan(right / 2, down / 2);
    } else if (event.buttons & 2 || event.shiftKey) {
        viewer.pan(right, down);
    } else {
        viewer.orbit(right, down);
    }
    askForFrame();
};
canvas.onpointercancel = event => pointers.delete(event.pointerId);
canvas.onpointerup = event => reporting(() => {
    pointers.delete(event.pointerId);
    if (travelled > 4 || isLost) return;
    status.textContent = viewer.select(event.offsetX * devicePixelRatio | 0, event.offsetY * devicePixelRatio | 0);
    askForFrame();
});
canvas.oncontextmenu = event => event.preventDefault();
canvas.addEventListener("wheel", event => {
    event.preventDefault();
    viewer.zoom(-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3));
    askForFrame();
}, {passive: false});

canvas.addEventListener("webglcontextlost", event => {
    // Or the browser would never give it back.
    event.preventDefault();
    isLost = true;
    status.textContent = "Waiting for the GPU…";
});
canvas.addEventListener("webglcontextrestored", () => reporting(() => {
    viewer.recover();
    isLost = false;
    status.textContent = "The GPU is back";
    askForFrame();
}));

new ResizeObserver(askForFrame).observe(canvas);
status.textContent = "Drop a GLB file here";
if (query.has("model")) reporting(() => openAddress(query.get("model")));
