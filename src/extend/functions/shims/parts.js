// biome-ignore-all lint/suspicious/noShadowRestrictedNames: the user's code may replace these
// Whatever a function returns, as named paths, numbers and null.
const { Array, Object, Number } = globalThis;

const COORDINATES = [
    ["x", "y"],
    ["row", "col"],
    ["row", "column"],
    ["r", "c"],
    ["i", "j"],
];
const PLACES = ["position", "pos", "point", "coordinates", "coords", "location"];
const PARENT = /^(parent|prev|previous|predecessor|came_?from)_?(cell|node)?$/i;
const COSTS = ["dist", "distance", "cost", "steps", "moves"];
const LONGEST_CHAIN = 1 << 20;
const MOST_PARTS = 8;

function asPoint(value) {
    if (typeof value === "string") {
        return asPoint(value.match(/-?\d+/g)?.map(Number));
    }
    if (Array.isArray(value)) {
        return value.length === 2 && value.every(Number.isFinite) ? value : null;
    }
    if (!value || typeof value !== "object") {
        return null;
    }
    const pair = COORDINATES.find((names) => names.every((name) => Number.isFinite(value[name])));
    return pair
        ? pair.map((name) => value[name])
        : asPoint(value[PLACES.find((name) => value[name])]);
}

function asPath(values) {
    const points = Array.from(values, asPoint);
    return points.every(Boolean) ? points : null;
}

// A part's name is its index or key. The value itself is `whole`.
function partsOf(value, name) {
    const own = name ?? "whole";
    if (value === null || value === undefined || value === false || typeof value === "string") {
        return [[own, null]];
    }
    if (typeof value !== "object") {
        return typeof value === "number" ? [[own, Number.isFinite(value) ? value : null]] : [];
    }
    const link = !Array.isArray(value) && Object.keys(value).find((key) => PARENT.test(key));
    const nodes = [];
    for (let node = link && value; node && nodes.length < LONGEST_CHAIN; node = node[link]) {
        nodes.push(node);
    }
    const path = Array.isArray(value) ? asPath(value) : link && asPath(nodes.reverse());
    if (path) {
        return [[own, path]];
    }
    const cost = name && asPoint(value) && COSTS.find((key) => Number.isFinite(value[key]));
    if (cost) {
        return [[own, value[cost]]];
    }
    const members = name ? [] : Object.entries(value).slice(0, MOST_PARTS);
    return members.flatMap(([key, each]) => partsOf(each, key));
}

module.exports = { partsOf };
