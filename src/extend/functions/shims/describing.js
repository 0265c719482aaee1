// biome-ignore-all lint/suspicious/noShadowRestrictedNames: the user's code may replace these
// The functions that a file offers.
const { namesIn, needed } = require("./statements.js");
const { Set, Object } = globalThis;

function parameters(text) {
    const bare = text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "");
    let list =
        (/^(?:async\s+)?([\w$]+)\s*=>/.exec(bare) ??
            /\(((?:[^()]|\([^()]*\))*)\)/.exec(bare))?.[1] ?? "";
    list = list.replace(/\[[^\]]*\]|{[^}]*}|\([^)]*\)/g, "_");
    return list
        .split(",")
        .filter((each) => each.trim())
        .map((each) => ({ name: each.split("=")[0].trim(), optional: each.includes("=") }));
}

// The names that a definition declares for itself, near enough.
function localNames(bare) {
    const declarations = /\b(?:let|const|var)\s+([\w$]+|[[{][^=;]*)|,\s*([\w$]+)\s*=(?!=)/g;
    const lists = /(?<!\b(?:if|while|for|switch)\s*)\(([^()]*)\)\s*(?:=>|{)|([\w$]+)\s*(?:=>|:)/g;
    const found = [...bare.matchAll(declarations), ...bare.matchAll(lists)];
    return new Set(found.flatMap((each) => namesIn(each[1] ?? each[2])));
}

// The file's variables that a function uses, with their values.
function variables(statements, name) {
    const declared = statements.filter(
        (each) => !each.defines && !each.imports && each.bare.startsWith("var"),
    );
    const found = {};
    for (const definition of needed(statements, [name]).filter((each) => each.defines)) {
        const locals = localNames(definition.bare);
        for (const each of declared) {
            for (const used of each.sets.filter(
                (set) => definition.reads.has(set) && !locals.has(set),
            )) {
                const value = each.text.split(
                    new RegExp(`(?<![\\w$])${used.replaceAll("$", "\\$")}\\s*=\\s*`),
                )[1];
                found[used] = (value ?? "").slice(0, 200);
            }
        }
    }
    return found;
}

function* functionsOf(name, value, used) {
    const methodsOf = (object) =>
        Object.entries(Object.getOwnPropertyDescriptors(object ?? {}))
            .filter(([key, each]) => typeof each.value === "function" && key !== "constructor")
            .map(([key, each]) => ({
                name: key,
                parameters: parameters(`${each.value}`),
                variables: used,
            }));
    const text = typeof value === "function" ? Function.prototype.toString.call(value) : "";
    if (
        text.startsWith("class") ||
        (text && /^[A-Z]/.test(name) && /\bthis\.[\w$]+\s*=/.test(text))
    ) {
        const start = text.startsWith("class") ? text.split(/\bconstructor\b(?=\s*\()/)[1] : text;
        const owner = { class: name, constructor: parameters(start ?? "") };
        yield owner;
        yield* methodsOf(value.prototype).map((method) => ({ ...owner, ...method }));
    } else if (text) {
        yield { name, parameters: parameters(text), variables: used };
    }
    if (text || typeof value === "object") {
        yield* methodsOf(value).map((method) => ({ ...method, name: `${name}.${method.name}` }));
    }
}

function describe(file) {
    const before = new Set(Object.keys(globalThis));
    const defined = file.statements.filter((each) => each.defines || each.sets.includes("*"));
    for (const each of defined) {
        file.run(each, { timeout: 5000 });
    }
    file.load([]);
    const declared = file.statements.flatMap((each) => each.sets);
    const added = Object.keys(globalThis).filter(
        (name) => !before.has(name) && !declared.includes(name),
    );
    const names = new Set([...defined.flatMap((each) => each.sets), ...added]);
    return [...names].flatMap((name) => [
        ...functionsOf(name, globalThis[name], variables(file.statements, name)),
    ]);
}

module.exports = { describe };
