// biome-ignore-all lint/suspicious/noShadowRestrictedNames: the user's code may replace these
// Runs as much of a file as a call needs, and so leaves its demo out.
const fs = require("node:fs");
const paths = require("node:path");
const { createRequire } = require("node:module");
const { asScript, needed, split } = require("./statements.js");
const { Set, Map, Object, Proxy, Symbol } = globalThis;

const STATEMENT_MILLISECONDS = 5000;
const BROWSER = ["document", "alert", "prompt", "requestAnimationFrame"];

// The code cannot be asked, which is no fault of its search.
class Unable {
    constructor(reason) {
        this.reason = reason;
    }
}

// Takes any use. One for an absent package refuses to give a value that a search might need.
function standIn(missing) {
    const refuse = () => {
        throw new Unable(`it needs the package ${missing}, which is not installed`);
    };
    const special = {
        // biome-ignore lint/suspicious/noThenProperty: without it, a stand-in passes for a promise
        then: undefined,
        [Symbol.toPrimitive]: () => 0,
        [Symbol.iterator]: () => [].values(),
    };
    const proxy = new Proxy(class {}, {
        get: (target, key) =>
            key === "prototype"
                ? target.prototype
                : Object.hasOwn(special, key)
                  ? special[key]
                  : proxy,
        set: () => true,
        apply: () => (missing ? refuse() : proxy),
        construct: () => (missing ? refuse() : proxy),
    });
    return proxy;
}

// LeetCode supplies this. Its priority queues differ from version to version, so they are left out.
class Queue {
    #items;
    #first = 0;
    constructor(items = []) {
        this.#items = [...items];
    }
    enqueue(item) {
        this.#items.push(item);
        return this;
    }
    dequeue() {
        return this.isEmpty() ? null : this.#items[this.#first++];
    }
    push = this.enqueue;
    pop = this.dequeue;
    front = () => (this.isEmpty() ? null : this.#items[this.#first]);
    back = () => (this.isEmpty() ? null : this.#items.at(-1));
    size = () => this.#items.length - this.#first;
    isEmpty = () => this.size() === 0;
    toArray = () => this.#items.slice(this.#first);
}

class File {
    constructor(path) {
        this.path = path;
        this.source = fs.readFileSync(path, "utf8");
        this.statements = split(this.source, path);
        this.problems = new Map(); // why a name has no value
        this.modules = new Map();
        this.stubbed = new Set(
            BROWSER.filter((name) => this.statements.some((each) => each.reads.has(name))),
        );
        const lacksQueue =
            /\bnew Queue\b/.test(this.source) &&
            !this.statements.some((each) => each.sets.includes("Queue"));
        this.supplied = lacksQueue ? ["Queue"] : [];
        Object.assign(globalThis, lacksQueue ? { Queue } : {});
        const module = { exports: {} };
        const browser = Object.fromEntries(BROWSER.map((name) => [name, standIn()]));
        const here = { __filename: path, __dirname: paths.dirname(path), window: globalThis };
        // A pause is only for the eye.
        const setTimeout = (action) => queueMicrotask(action);
        Object.assign(globalThis, browser, here, { module, exports: module.exports, setTimeout });
        globalThis.require = this.requireFrom(paths.resolve(path));
    }

    requireFrom(path) {
        const usual = createRequire(path);
        const require = (name) => {
            let found;
            try {
                found = usual.resolve(name);
            } catch {
                this.stubbed.add(name);
                return standIn(name);
            }
            return name.startsWith(".") && /\.[cm]?js$/.test(found)
                ? this.loadWhole(found)
                : usual(name);
        };
        return require;
    }

    loadWhole(path) {
        if (!this.modules.has(path)) {
            const module = { exports: {} };
            this.modules.set(path, module);
            const text = asScript(fs.readFileSync(path, "utf8"));
            new Function("require", "module", "exports", text)(
                this.requireFrom(path),
                module,
                module.exports,
            );
        }
        return this.modules.get(path).exports;
    }

    // Gives the statements that it ran.
    load(wanted) {
        const statements = needed(this.statements, wanted);
        for (const each of statements) {
            this.run(each, { timeout: STATEMENT_MILLISECONDS });
        }
        const { exports } = globalThis.module;
        const named = typeof exports === "function" ? { [exports.name || "search"]: exports } : {};
        const declared = new Set(this.statements.flatMap((each) => each.sets));
        this.exported = Object.entries({ ...exports, ...named }).filter(
            ([name]) => name !== "default" && !declared.has(name),
        );
        Object.assign(globalThis, Object.fromEntries(this.exported));
        return statements;
    }

    run(statement, options) {
        try {
            statement.run().runInThisContext(options);
        } catch (error) {
            for (const name of statement.sets) {
                this.problems.set(
                    name,
                    `line ${statement.line} cannot run (${error.reason ?? error})`,
                );
            }
        }
    }
}

module.exports = { File, Unable };
