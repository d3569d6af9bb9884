// Where light comes from, and how much of it gets to a point.

// The light from one point of a source, with nothing in its way.
struct Arrival {
    vec3 toLight;
    float distance; // 0 if nothing can block it.
    vec3 illuminance;
    float spread; // The angle from the source's centre to its edge.
};

const float endless = 1e30f;

// `spot` runs from -1 to 1 across the lamp. LampTable lays out the entries.
Arrival lampArrival(int lamp, vec3 point, vec2 spot) {
    vec4 place = lampEntry(lamp, 0);
    vec4 color = lampEntry(lamp, 1);
    vec4 cone = lampEntry(lamp, 2);
    vec4 across = lampEntry(lamp, 3);
    vec4 along = lampEntry(lamp, 4);
    bool isSun = lamp < tracing.sunCount;

    vec3 offset = isSun ? vec3(place) : vec3(place) - point + vec3(across) * spot.x + vec3(along) * spot.y;
    float rangeSquared = max(dot(offset, offset), 1e-12f);
    float range = sqrt(rangeSquared);
    vec3 toLight = offset / range;
    float beam = clamp(dot(vec3(cone), toLight) + cone.w, 0.0f, 1.0f);
    float halfSize = sqrt(dot(vec3(across), vec3(across)) + dot(vec3(along), vec3(along)));
    float falloff = clamp(1.0f - square(rangeSquared * place.w), 0.0f, 1.0f) / rangeSquared;
    // A rectangle dims by the cosine, and a spot's rim by the square.
    falloff *= halfSize > 0.0f ? beam : beam * beam;

    float radius = across.w / range;
    if (radius > 0.0f) {
        vec2 onDisc = spot * sqrt(1.0f - 0.5f * vec2(spot.y * spot.y, spot.x * spot.x));
        toLight = normalize(axesAround(toLight) * vec3(onDisc * radius, 1.0f));
    }
    // What lies within the bulb does not shade it.
    float distance = isSun ? endless : max(range - across.w, 0.0f);
    return Arrival(toLight, distance * color.w, vec3(color) * falloff, radius + halfSize / range);
}

// The lamp's place among the frame's lights.
int lampNumber(int lamp) { return int(lampEntry(lamp, 4).w); }

// One of `count` lamps, chosen by how much it would light a surface, and as bright as all of them together.
Arrival chosenLamp(int first, int count, vec3 point, vec3 normal, vec4 random) {
    vec2 spot = vec2(random) * 2.0f - 1.0f;
    int candidates = min(count, 16);
    Arrival chosen = Arrival(normal, 0.0f, vec3(0.0f), 0.0f);
    float chosenWeight = 1.0f;
    float total = 0.0f;
    float luck = random.z;
    for (int i = 0; i < candidates; ++i) {
        int lamp = min(int((float(i) + random.w) * float(count) / float(candidates)), count - 1);
        Arrival arrival = lampArrival(first + lamp, point, spot);
        float weight = luminanceOf(arrival.illuminance) * dot(arrival.toLight, normal);
        if (weight <= 0.0f) continue;
        total += weight;
        float chance = weight / total;
        // What is left of the number serves the next choice.
        bool isChosen = luck < chance;
        luck = min(isChosen ? luck / chance : (luck - chance) / (1.0f - chance), 0.999999f);
        if (!isChosen) continue;
        chosen = arrival;
        chosenWeight = weight;
    }
    chosen.illuminance *= total / chosenWeight * float(count) / float(max(candidates, 1));
    return chosen;
}

// A direction, as likely as the environment's light from there is bright on a surface. SkyDirections has the table.
vec3 skyDirection(vec3 normal, float which, vec4 random) {
    vec2 turn = tracing.skyTurn;
    mat3 toMap = mat3(vec3(turn.x, 0.0f, turn.y), vec3(0.0f, 1.0f, 0.0f), vec3(-turn.y, 0.0f, turn.x));
    // The numbers blend the rows of neighbouring normals, and fill the gaps between a row's directions.
    vec2 cell = (squareOf(toMap * normal) * 0.5f + 0.5f) * float(skyNormalsAcross - 1) + vec2(random);
    int row = int(cell.y) * skyNormalsAcross + int(cell.x);
    vec3 direction = unpackDirection(skyEntry(row, int(which * float(skyDirectionsInRow))));
    return normalize(axesAround(direction) * vec3((vec2(random.z, random.w) - 0.5f) * 0.055f, 1.0f)) * toMap;
}
