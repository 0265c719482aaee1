// biome-ignore-all lint/suspicious/noShadowRestrictedNames: the user's code may replace these
// A file as its top-level statements, each with the names that it needs and those that it sets.
const vm = require("node:vm");
const { Set, Map } = globalThis;

const NAME = /(?<![.\w$])[A-Za-z_$][\w$]*/g;
const COMMENTS = /("(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*')|\/\/.*|\/\*[\s\S]*?\*\//g;
const CONTINUES = /^\s*([.?:,*&|{=]|\+(?!\+)|(else|catch|finally)\b)/;
const FUNCTION =
    /^(?:var\s+[\w$]+\s*=\s*)?(?:async\b\s*)?(?:function\b|class\b|\([^()]*\)\s*=>|[\w$]+\s*=>)/;

const namesIn = (text) => text.match(NAME) ?? [];

// Those of `import A, { b as c } from "file"` and its kin.
function importAsRequire(_, names = "", file) {
    const listed = /{([^}]*)}/.exec(names)?.[1].replace(/\s+as\s+/g, ": ");
    const whole = /^([\w$]+)/.exec(names)?.[1];
    const all = /\*\s*as\s+([\w$]+)/.exec(names)?.[1];
    const parts = [
        listed && `{${listed}} = require(${file})`,
        whole && `${whole} = require(${file}).default ?? require(${file})`,
        all && `${all} = require(${file})`,
    ].filter(Boolean);
    return parts.length > 0 ? `var ${parts.join(", ")};` : "";
}

// The text of an ES module as a script with the same lines. Exports are added at its end.
function asScript(source) {
    const exported = [];
    const keepLines =
        (change) =>
        (text, ...groups) => {
            const changed = change(text, ...groups);
            return changed + "\n".repeat(text.split("\n").length - changed.split("\n").length);
        };
    const list = (_, names) => {
        for (const each of names.split(",").filter((name) => name.trim())) {
            const [inner, outer = inner] = each.trim().split(/\s+as\s+/);
            exported.push([outer, inner]);
        }
        return "";
    };
    const declaration = (_, isDefault, start, name) => {
        exported.push([isDefault ? "default" : name, name]);
        return start + name;
    };
    const text = source
        .replace(/^\uFEFF?(#!.*)?/, "")
        .replace(
            /^import\s+(?:([^;"']*?)\s*from\s*)?("[^"]*"|'[^']*');?/gm,
            keepLines(importAsRequire),
        )
        .replace(/^export\s*{([^}]*)}(?:\s*from.*)?;?/gm, keepLines(list))
        .replace(
            /^export +(default +)?((?:async +)?(?:function\*?|class|const|let|var) +)([\w$]+)/gm,
            declaration,
        )
        .replace(/^export +default +([\w$]+) *;? *$/gm, (_, name) => list(_, `${name} as default`))
        .replace(/^export +default +/gm, () => `${list("", "search as default")}var search = `)
        .replaceAll("import.meta", "({})");
    return `${text}\n${exported.map(([outer, inner]) => `exports.${outer} = ${inner};`).join("\n")}`;
}

function compiles(text) {
    try {
        return Boolean(new vm.Script(`async () => {${text}\n}`));
    } catch {
        return false;
    }
}

// Names that it assigns, fills or calls a method of.
function namesSet(bare) {
    const declared = /^(?:async\s+)?(?:function\s*\*?|var\s)\s*([\w$]+)/.exec(bare)?.slice(1) ?? [];
    if (FUNCTION.test(bare)) {
        return declared;
    }
    if (bare.startsWith("var")) {
        // The names outside all brackets, and those of a pattern.
        let outer = bare.replace(
            /^var\s*[[{]([^=]*)[\]}]/,
            (_, names) => `var ${names.replaceAll(":", ",")}`,
        );
        for (
            let last;
            last !== outer;
            outer = outer.replace(/\([^()]*\)|\[[^[\]]*\]|{[^{}]*}/g, "")
        ) {
            last = outer;
        }
        return [...outer.matchAll(/(?:\bvar\s|,)\s*([A-Za-z_$][\w$]*)/g)].map((each) => each[1]);
    }
    const changes =
        /(?<![.\w$])([\w$]+)(?:\.[\w$]+|\[.*?\])*\s*(?:=(?![=>])|\.(?:push|fill|set|add)\()/g;
    return [...bare.matchAll(changes)].map((each) => each[1]);
}

// Each declaration becomes a `var`, so that it can run again and be given another value.
function statement(text, line, path) {
    const opening = /^(\s|;|\/\/.*|\/\*[\s\S]*?\*\/)*/.exec(text)[0];
    const rest = text
        .slice(opening.length)
        .replace(/^(const|let)\b/, "var")
        .replace(/^class\s+([\w$]+)/, "var $1 = $&");
    const bare = rest.replace(COMMENTS, (_, string) => (string ? '""' : " "));
    // A library that wraps itself in a function sets names that cannot be seen from outside.
    const wraps = /^[(!]\s*\(?\s*function\b|^\(\s*\([^)]*\)\s*=>/.test(bare);
    const defines = FUNCTION.test(bare) || /^[\w$.]+\s*=\s*(async\s+)?function\b/.test(bare);
    return {
        text: rest,
        bare,
        line: line + opening.split("\n").length,
        defines: defines || /^var\s+[\w$]+\s*=\s*{[\s\S]*\)\s*(=>|{)/.test(bare),
        imports: /^var[^=]*=\s*require\(/.test(bare),
        reads: new Set(namesIn(bare)),
        sets:
            wraps || /^(module|exports)\b/.test(bare)
                ? ["*"]
                : defines && !FUNCTION.test(bare)
                  ? namesIn(bare).slice(0, 1)
                  : namesSet(bare),
        run() {
            this.script ??= new vm.Script(opening + rest, { filename: path, lineOffset: line });
            return this.script;
        },
    };
}

// A statement ends at the first line where it is whole, unless the next one goes on with it.
function split(source, path) {
    const lines = asScript(source).split(/\r?\n/);
    new vm.Script(`async () => {${lines.join("\n")}\n}`, { filename: path });
    const statements = [];
    const margin = (line) => line.search(/\S/);
    for (let first = 0, end = 1; end <= lines.length; end++) {
        const next = lines.slice(end, end + 9).find((line) => /^\s*[^\s/]/.test(line)) ?? "";
        const isInside =
            margin(next) > Math.max(margin(lines[first]), 0) &&
            end > first + 1 &&
            !/^\s?\S/.test(lines[end - 1]);
        const text = isInside || CONTINUES.test(next) ? null : lines.slice(first, end).join("\n");
        if (text !== null && compiles(text)) {
            statements.push(statement(text, first, path));
            first = end;
        }
    }
    return statements.filter((each) => each.bare.trim());
}

// Those that the names depend on. `held` names get their values from elsewhere.
function needed(statements, names, held = []) {
    const definers = new Map(
        statements.flatMap((each) => (each.defines ? each.sets.map((name) => [name, each]) : [])),
    );
    const searches = names.filter((name) => definers.has(name) && /^[a-z_]/.test(name));
    const wanted = new Set([...names, "*"]);
    const chosen = new Set();
    for (let count = -1; count < chosen.size; ) {
        count = chosen.size;
        for (const each of statements) {
            const isDemo =
                !each.sets.includes("*") && searches.some((name) => each.reads.has(name));
            const spoils =
                !each.bare.startsWith("var") && each.sets.some((name) => held.includes(name));
            const isWanted = each.sets.some((name) => wanted.has(name) && !held.includes(name));
            if (isWanted && (each.defines || !(isDemo || spoils))) {
                chosen.add(each);
                each.reads.forEach(wanted.add, wanted);
            }
        }
    }
    return statements.filter((each) => chosen.has(each));
}

module.exports = { asScript, namesIn, needed, split };
