// A GLB file of two cubes: "crate", with a texture, and "lift", which is green and rises for ever.
import {readFileSync} from "node:fs";

function cube() {
    const positions = [], normals = [], uvs = [], indices = [];
    for (const axis of [0, 1, 2]) {
        for (const side of [-1, 1]) {
            const onAxes = (out, u, v) => [0, 1, 2].map(each => [out, u * side, v][(each - axis + 3) % 3]);
            indices.push(...[0, 1, 2, 0, 2, 3].map(corner => corner + positions.length / 3));
            for (const [u, v] of [[-1, -1], [1, -1], [1, 1], [-1, 1]]) {
                positions.push(...onAxes(side, u, v));
                normals.push(...onAxes(side, 0, 0));
                uvs.push((u + 1) / 2, (v + 1) / 2);
            }
        }
    }
    return [new Float32Array(positions), new Float32Array(normals), new Float32Array(uvs), new Uint16Array(indices)];
}

const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);

export function sampleModel() {
    const arrays = [...cube(), new Float32Array([0, 2]), new Float32Array([1.5, 0, 0, 1.5, 2, 0])];
    const parts = [...arrays.map(array => Buffer.from(array.buffer)),
                   readFileSync(new URL("../../examples/assets/crate.png", import.meta.url))];
    let end = 0;
    const bufferViews = parts.map(part => {
        const view = {buffer: 0, byteOffset: end, byteLength: part.length};
        end += padded(part, 0).length;
        return view;
    });
    const floats = (bufferView, type, count, more) => ({bufferView, type, count, componentType: 5126, ...more});
    const mesh = material => ({primitives: [{attributes: {POSITION: 0, NORMAL: 1, TEXCOORD_0: 2}, indices: 3, material}]});
    const text = padded(Buffer.from(JSON.stringify({
        asset: {version: "2.0"},
        buffers: [{byteLength: end}],
        bufferViews,
        accessors: [floats(0, "VEC3", 24, {min: [-1, -1, -1], max: [1, 1, 1]}), floats(1, "VEC3", 24), floats(2, "VEC2", 24),
                    {bufferView: 3, type: "SCALAR", count: 36, componentType: 5123},
                    floats(4, "SCALAR", 2, {min: [0], max: [2]}), floats(5, "VEC3", 2)],
        images: [{bufferView: 6, mimeType: "image/png"}],
        textures: [{source: 0}],
        materials: [{pbrMetallicRoughness: {baseColorTexture: {index: 0}, metallicFactor: 0}},
                    {pbrMetallicRoughness: {baseColorFactor: [0, 0.6, 0, 1], metallicFactor: 0, roughnessFactor: 0.3}}],
        meshes: [mesh(0), mesh(1)],
        nodes: [{name: "crate", mesh: 0, translation: [-1.5, 0, 0]}, {name: "lift", mesh: 1, translation: [1.5, 0, 0]}],
        scenes: [{nodes: [0, 1]}],
        animations: [{samplers: [{input: 4, output: 5}], channels: [{sampler: 0, target: {node: 1, path: "translation"}}]}],
    })), " ");
    const binary = Buffer.concat(parts.map(part => padded(part, 0)));
    return Buffer.concat([Buffer.from("glTF"), words(2, 28 + text.length + binary.length, text.length), Buffer.from("JSON"),
                          text, words(binary.length), Buffer.from("BIN\0"), binary]);
}
