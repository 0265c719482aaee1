// Given the user's file, and then each module's name and text, it loads those and serves.
{
    const [path, ...words] = process.argv.slice(1);
    const modules = {};
    const requireAny = (name) => modules[name] ?? require(name);
    for (let i = 0; i < words.length; i += 2) {
        const module = {};
        new Function("require", "module", words[i + 1])(requireAny, module);
        modules[`./${words[i]}.js`] = module.exports;
    }
    modules["./serving.js"](path);
}
