// biome-ignore-all lint/suspicious/noShadowRestrictedNames: the user's code may replace these
// Calls a function in the user's file for each case. caller.c is the other end.
const fs = require("node:fs");
const paths = require("node:path");
const util = require("node:util");
const vm = require("node:vm");
const { describe } = require("./describing.js");
const { File, Unable } = require("./loading.js");
const { partsOf } = require("./parts.js");
const { namesIn, needed } = require("./statements.js");
// The file's own names become global, and may be any of these.
const { Array, Buffer, Error, JSON, Map, Number, Object, process } = globalThis;

const MOST_PRINTED = 1 << 19;
const GIVEN =
    "grid, start, goal, width, height, walls, fenced_walls, afresh, with_ends, walled, with_fields";
const SYMBOLS = {
    true: true,
    false: false,
    null: null,
    inf: Infinity,
    space: " ",
    comma: ",",
    none: 1,
};

let printed = "";

function print(text) {
    printed = (printed.length > 2 * MOST_PRINTED ? printed.slice(-MOST_PRINTED) : printed) + text;
    return true;
}

function cellValue(symbol) {
    if (Object.hasOwn(SYMBOLS, symbol)) {
        return SYMBOLS[symbol];
    }
    return Number.isNaN(Number(symbol)) ? symbol.replace(/^"|"$/g, "") : Number(symbol);
}

class Server {
    constructor(file) {
        this.file = file;
    }

    describe() {
        return { functions: describe(this.file), source: this.file.source };
    }

    call(message) {
        this.reading = message;
        [this.wall, this.free] = [message.wall, message.free].map(cellValue);
        if (!message.anew) {
            return { ready: true };
        }
        this.search = vm.runInThisContext(`(${GIVEN}) => (${message.call}\n)`, "the call");
        this.wanted = namesIn(message.call.replace(/[\w$]+:/g, "")).filter(
            (name) => !GIVEN.split(", ").includes(name),
        );
        this.plans = new Map();
        const code = this.file
            .load(this.wanted)
            .map((each) => each.text)
            .join("\n");
        this.text = message.call;
        return {
            code,
            stubbed: [...this.file.stubbed],
            supplied: this.file.supplied,
            interpreter: process.execPath,
        };
    }

    board({ width, height, rows, costs }) {
        const isSmall = width && width * height <= 1 << 24;
        [this.width, this.height] = [width, height];
        this.rows = rows ?? (isSmall ? Array(height).fill(".".repeat(width)) : []);
        this.grid = costs
            ? costs.map((row) => row.map((cost) => cost || this.wall))
            : this.rows.map((row) =>
                  Array.from(row, (cell) => (cell === "#" ? this.wall : this.free)),
              );
    }

    point(x, y) {
        const origin = Number(this.reading.origin);
        return this.reading.points === "xy" ? [x + origin, y + origin] : [y + origin, x + origin];
    }

    afresh(held = {}) {
        const names = Object.keys(held);
        if (!this.plans.has(`${names}`)) {
            this.plans.set(
                `${names}`,
                needed(this.file.statements, this.wanted, names).filter((each) => !each.imports),
            );
        }
        Object.assign(globalThis, held);
        for (const statement of this.plans.get(`${names}`)) {
            this.file.run(statement);
            Object.assign(globalThis, held);
        }
    }

    // The cells round the board, too deep for a knight to leap.
    fence() {
        const cells = [];
        for (let y = -2; this.text.includes("fenced_walls") && y < this.height + 2; y++) {
            for (let x = -2; x < this.width + 2; x++) {
                if (x < 0 || y < 0 || x >= this.width || y >= this.height) {
                    cells.push(this.point(x, y));
                }
            }
        }
        return cells;
    }

    async case({ start, goal }) {
        const withEnds = (grid, startMark, goalMark) => {
            if (`${start}` === `${goal}`) {
                throw new Unable("one cell cannot hold the marks of both ends");
            }
            grid[start[1]][start[0]] = startMark;
            grid[goal[1]][goal[0]] = goalMark;
            return grid;
        };
        const walled = (grid) => {
            const edge = Array(this.width).fill(this.wall);
            return [edge, ...grid, edge].map((row) => [this.wall, ...row, this.wall]);
        };
        const wallsOf = (row, y) =>
            [...row].flatMap((cell, x) => (cell === "#" ? [this.point(x, y)] : []));
        const walls = this.text.includes("walls") ? this.rows.flatMap(wallsOf) : [];
        const given = [
            this.grid.map((row) => row.slice()),
            this.point(...start),
            this.point(...goal),
            this.width,
            this.height,
        ];
        const began = process.hrtime.bigint();
        let reply;
        printed = "";
        try {
            const value = await this.search(
                ...given,
                walls,
                walls.concat(this.fence()),
                (held) => this.afresh(held),
                withEnds,
                walled,
                Object.assign,
            );
            reply = { time_ns: Number(process.hrtime.bigint() - began) };
            const parts = partsOf(value);
            reply.parts = Object.fromEntries(parts);
            reply.returned = parts.length > 0 ? undefined : util.inspect(value).slice(0, 100);
        } catch (error) {
            reply = this.replyTo(error);
        }
        return { ...reply, printed: printed.slice(-MOST_PRINTED) };
    }

    replyTo(error) {
        const { path, problems, source } = this.file;
        if (error instanceof Unable) {
            return { unable: error.reason };
        }
        const frames = `${error?.stack}`.split("\n").filter((line) => /^\s+at /.test(line));
        const own = frames.find((frame) => frame.includes(`${path}:`));
        const line = Number(/:(\d+):\d+\)?$/.exec(own ?? "")?.[1]);
        const text = source.split("\n")[line - 1] ?? "";
        // The engine's own errors are of narrower classes.
        const isMade = error?.constructor === Error || /\bthrow\s+new\b/.test(text);
        // A call such as `search(...).path` trips over the null that says there is no path.
        const isInCall = frames[0]?.includes("the call:");
        const isNull =
            isInCall && /^Cannot read properties of (null|undefined)/.test(error.message);
        if (!(error instanceof Error) || (own && own === frames[0] && isMade) || isNull) {
            return { parts: { whole: null } };
        }
        const unset = namesIn(text).find(
            (name) => problems.has(name) && globalThis[name] === undefined,
        );
        if (unset) {
            return {
                unable: `${unset} has no value: ${problems.get(unset)}; start the call with \`afresh({${unset}: VALUE}) ||\``,
            };
        }
        const place = own ? `, at ${paths.basename(path)}:${line}` : "";
        return {
            error:
                `${error}`.slice(0, 300) + (isInCall ? ", in the call and not in the file" : place),
        };
    }
}

function* lines() {
    const chunk = Buffer.alloc(1 << 16);
    const decoder = new util.TextDecoder();
    for (let rest = "", count = 1; count > 0; ) {
        count = fs.readSync(3, chunk);
        const parts = decoder.decode(chunk.subarray(0, count), { stream: true }).split("\n");
        parts[0] = rest + parts[0];
        rest = parts.pop();
        yield* parts;
    }
}

module.exports = async (path) => {
    const exit = process.exit;
    const whole = { depth: 4, maxArrayLength: null, breakLength: Infinity, compact: true };
    for (const name of ["log", "info", "warn", "error", "debug", "table"]) {
        console[name] = (...values) => print(`${util.formatWithOptions(whole, ...values)}\n`);
    }
    process.stdout.write = print;
    process.exit = () => {
        throw null;
    };
    process.on("unhandledRejection", () => {});
    let server;
    for (const line of lines()) {
        const message = JSON.parse(line);
        let reply;
        try {
            server ??= new Server(new File(path));
            reply = await server[message.type](message);
        } catch (error) {
            const place =
                error.name === "SyntaxError"
                    ? `${paths.basename(error.stack.split("\n")[0])}: `
                    : "";
            reply = { unable: `${place}it cannot be loaded: ${error}` };
        }
        for (let data = Buffer.from(reply ? `${JSON.stringify(reply)}\n` : ""); data.length > 0; ) {
            data = data.subarray(fs.writeSync(4, data));
        }
    }
    exit.call(process, 0);
};
