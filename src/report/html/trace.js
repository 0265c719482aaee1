// The trace page: its panels and its controls.
const element = (id) => document.getElementById(id);
const counted = (number) => number.toLocaleString("en");
const rounded = (number) => Number(number.toFixed(number < 1 ? 5 : 2));

const data = JSON.parse(element("data").textContent);
const board = new Board(data.board);
const searches = data.searches.map((each) => new Search(each));
const view = new View(board);
const lastStep = Math.max(...searches.map((search) => search.lastStep));
const extent = findExtent();
const panels = searches.map(addPanel);
const state = {
    step: 0,
    zoom: 1,
    centre: extent.centre,
    playing: false,
    moved: true,
    asked: false,
};

// What the searches touched, or the whole board where that is not much more.
function findExtent() {
    const low = [Infinity, Infinity];
    const high = [-Infinity, -Infinity];
    const include = (points) => {
        for (let i = 0; i < points.length; i += 2) {
            if (!board.ground(points[i], points[i + 1])) continue;
            for (const [axis, value] of board.centre(points[i], points[i + 1]).entries()) {
                low[axis] = Math.min(low[axis], value);
                high[axis] = Math.max(high[axis], value);
            }
        }
    };
    include([...board.start, ...board.goal]);
    for (const search of searches) [search.cells, search.path, search.best].forEach(include);
    const touched = Math.max(high[0] - low[0], high[1] - low[1]);
    const whole = board.width > 0 && Math.max(board.width, board.height) <= 16 + 1.5 * touched;
    for (const x of whole ? [0, 1, board.width - 1] : []) {
        include([x, 0, x, 1, x, board.height - 1]);
    }
    return {
        centre: [0, 1].map((axis) => (low[axis] + high[axis]) / 2),
        size: [0, 1].map((axis) => high[axis] - low[axis] + (whole ? 1.4 : 5)),
    };
}

function addPanel(search) {
    const panel = element("panel").content.firstElementChild.cloneNode(true);
    const canvas = panel.querySelector("canvas");
    panel.querySelector("h2").textContent = search.solver;
    panel.querySelector(".outcome").textContent = search.outcome;
    panel.querySelector(".note").textContent = search.notes;
    canvas.setAttribute("aria-label", `The board, as ${search.solver} searches it`);
    canvas.style.aspectRatio = Math.min(Math.max(extent.size[0] / extent.size[1], 1), 3);
    canvas.addEventListener("pointerdown", drag);
    if (search.mistake) {
        const box = panel.querySelector(".mistake");
        const button = box.querySelector("button");
        box.hidden = false;
        box.querySelector("p").textContent = search.mistake.explanation;
        button.textContent = `Show where it went wrong: step ${counted(search.mistake.step)}`;
        button.addEventListener("click", () => showMistake(search));
        element("mistakes").append(new Option("", search.mistakeStep()));
    }
    element("panels").append(panel);
    return { search, canvas, status: panel.querySelector(".status") };
}

function describe(search) {
    const current = search.expansion();
    const [, open, closed] = search.totals.map(counted);
    if (search.lastStep === 1) return "";
    if (search.hasEnded()) return `Ended after ${counted(search.expansions)} expansions.`;
    if (!current) return "Not started.";
    const [g, h, f] = [current.g, current.h, current.f].map(rounded);
    const side = current.fromGoal ? " from the goal" : "";
    const cell = board.name(current.x, current.y);
    return `Expanding ${cell}${side}\ng = ${g}, h = ${h}, f = ${f}\n${open} open, ${closed} closed`;
}

function placeView() {
    const canvas = panels[0].canvas;
    const width = Math.max(Math.round(canvas.clientWidth * devicePixelRatio), 1);
    const height = Math.max(Math.round(canvas.clientHeight * devicePixelRatio), 1);
    const scale = Math.min(width / extent.size[0], height / extent.size[1]);
    view.place(width, height, state.centre, scale * state.zoom);
    document.body.classList.toggle("zoomed", state.zoom > 1);
}

function draw() {
    if (state.moved) placeView();
    for (const panel of panels) {
        if (state.moved || panel.drawnStep !== panel.search.step) {
            view.draw(panel.canvas, panel.search);
        }
        panel.drawnStep = panel.search.step;
    }
    Object.assign(state, { moved: false, asked: false });
}

// The text follows at once, and the boards with the next frame.
function update(changes) {
    Object.assign(state, changes);
    state.step = Math.min(Math.max(state.step, 0), lastStep);
    state.playing &&= state.step < lastStep;
    const step = Math.floor(state.step);
    for (const { search, status } of panels) {
        search.windTo(step);
        status.textContent = describe(search);
    }
    element("slider").value = step;
    element("position").textContent =
        step === lastStep ? "End" : `Step ${counted(step)} of ${counted(lastStep - 1)}`;
    element("play").textContent = state.playing ? "Pause" : "Play";
    if (!state.asked) requestAnimationFrame(draw);
    state.asked = true;
}

function goTo(step) {
    update({ step, playing: false });
}

function stepBy(steps) {
    goTo(Math.floor(state.step) + steps);
}

function togglePlaying() {
    // Each press starts a loop of its own, and ends the one before.
    const press = {};
    let before = performance.now();
    const advance = () => {
        if (!state.playing || state.press !== press) return;
        const now = performance.now();
        update({
            step: state.step + (Math.min(now - before, 250) / 1000) * element("speed").value,
        });
        before = now;
        requestAnimationFrame(advance);
    };
    update({ playing: !state.playing, step: state.step % lastStep, press });
    requestAnimationFrame(advance);
}

function zoomBy(factor) {
    const most = Math.max(...extent.size) / 3;
    update({ zoom: Math.max(Math.min(state.zoom * factor, most), 0.25), moved: true });
}

function showMistake(search) {
    const zoom = Math.max(...extent.size) / 24;
    if (zoom > 1.5) update({ zoom, centre: board.centre(...search.mistake.cell), moved: true });
    goTo(search.mistakeStep());
}

function drag(press) {
    const canvas = press.target;
    const [left, top] = state.centre;
    const units = devicePixelRatio / view.scale;
    canvas.setPointerCapture(press.pointerId);
    canvas.onpointermove = (move) => {
        const across = (move.clientX - press.clientX) * units;
        const down = (move.clientY - press.clientY) * units;
        update({ centre: [left - across, top - down], moved: true });
    };
    canvas.onlostpointercapture = () => {
        canvas.onpointermove = null;
    };
}

function handleKey(event) {
    const stride = event.shiftKey ? 100 : 1;
    const action = {
        ArrowLeft: () => stepBy(-stride),
        ArrowRight: () => stepBy(stride),
        Home: () => goTo(0),
        End: () => goTo(lastStep),
        " ": event.target.matches("button, select") ? undefined : togglePlaying,
    }[event.key];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        action();
    }
}

function addKey() {
    const anyHas = (key) => searches.some((search) => search[key].length > 0);
    const entries = [
        ["start", "round", "start"],
        ["goal", "", "goal"],
        ["open", "", "open: reached, and waiting"],
        ["closed", "", "closed: expanded"],
        ["current", "ring", "being expanded"],
        ["path", "line", "its path"],
        anyHas("best") && ["best", "line", "a best path"],
        searches.some((search) => search.mistake) && ["mistake", "ring", "where it went wrong"],
        anyHas("fault") && ["mistake", "line", "illegal move"],
        board.mapped && ["wall", "", "wall"],
        board.isCut && ["unknown", "", "left out, as the map is large"],
    ];
    for (const [colour, shape, label] of entries.filter(Boolean)) {
        const entry = element("key").appendChild(document.createElement("li"));
        const swatch = entry.appendChild(document.createElement("span"));
        swatch.className = `swatch ${shape}`;
        swatch.style.setProperty("--colour", `var(--${colour})`);
        entry.append(label);
    }
    element("costs").textContent = board.costKey;
}

// It starts at the least speed that ends within half a minute.
function addSpeeds() {
    const speeds = [2, 10, 50, 250, 1000, 5000, 25000];
    for (const speed of speeds)
        element("speed").add(new Option(`${counted(speed)} a second`, speed));
    element("speed").value = speeds.find((speed) => 30 * speed >= lastStep);
}

const size = board.width > 0 ? `${board.width}\u00d7${board.height}` : "the plane";
element("title").textContent =
    `${board.rule} on ${size}, from ${board.name(...board.start)} to ${board.name(...board.goal)}`;
addKey();
addSpeeds();
element("slider").max = lastStep;
element("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
element("play").addEventListener("click", togglePlaying);
element("back").addEventListener("click", () => stepBy(-1));
element("forward").addEventListener("click", () => stepBy(1));
element("zoom-in").addEventListener("click", () => zoomBy(2));
element("zoom-out").addEventListener("click", () => zoomBy(0.5));
element("fit").addEventListener("click", () =>
    update({ zoom: 1, centre: extent.centre, moved: true }),
);
document.addEventListener("keydown", handleKey);
new ResizeObserver(() => update({ moved: true })).observe(panels[0].canvas);
update({});
