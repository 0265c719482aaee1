// The trace page's controls, and the state that its panels share.
const element = (id) => document.getElementById(id);

const data = JSON.parse(element("data").textContent);
const board = new Board(data.board);
const searches = data.searches.map((each) => new Search(each));
const lastStep = Math.max(...searches.map((search) => search.lastStep));
const extent = findExtent();
const axes = new Axes(
    board,
    Math.max(...extent.centre.map(Math.abs)) + Math.max(...extent.size) / 2,
);
const panels = searches.map(addPanel);
const state = {
    step: 0,
    zoom: 1,
    centre: extent.centre,
    playing: false,
    following: false,
    pointed: undefined,
    moved: true,
    asked: false,
};

// What the searches touched, or the whole board where that is not much more.
function findExtent() {
    const low = [Infinity, Infinity];
    const high = [-Infinity, -Infinity];
    const include = (points) => {
        for (let i = 0; i < points.length; i += 2) {
            if (!board.ground(Math.ceil(points[i]), Math.ceil(points[i + 1]))) continue;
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
        size: [0, 1].map((axis) => 1.03 * (high[axis] - low[axis]) + (whole ? 1.3 : 5)),
    };
}

function addPanel(search) {
    const panel = new Panel(search, board, data.colours, axes);
    panel.canvas.addEventListener("pointerdown", (press) => drag(panel, press));
    for (const kind of ["pointerdown", "pointermove"]) {
        panel.canvas.addEventListener(kind, (event) => update({ pointed: { panel, event } }));
    }
    panel.canvas.addEventListener("pointerleave", (event) => {
        if (event.pointerType !== "touch") update({ pointed: undefined });
    });
    if (search.mistake) {
        panel.mistakeButton.addEventListener("click", () => showMistake(search));
        element("mistakes").append(new Option("", search.mistakeStep()));
    }
    element("panels").append(panel.element);
    return panel;
}

function drawTip() {
    const tip = element("tip");
    const { panel, event } = state.pointed ?? {};
    const box = panel?.canvas.getBoundingClientRect();
    const cell = panel?.view.cellAt(event.clientX - box.left, event.clientY - box.top);
    tip.hidden = !cell;
    if (!cell) return;
    tip.textContent = panel.describeCell(...cell);
    const most = document.documentElement.clientWidth - tip.offsetWidth;
    tip.style.left = `${Math.max(Math.min(event.clientX + 14, most), 0)}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 8}px`;
}

function draw() {
    for (const panel of panels) {
        const { view, search } = panel;
        const room = view.room();
        const scale = state.zoom * Math.min(room[0] / extent.size[0], room[1] / extent.size[1]);
        if (state.moved) view.place(state.following ? view.centre : state.centre, scale);
        const centre = state.following ? panel.centreToFollow() : view.centre;
        const hasFollowed = centre !== view.centre;
        if (hasFollowed) view.place(centre, scale);
        if (state.moved || hasFollowed || panel.drawnStep !== search.step) view.draw(search);
        panel.drawnStep = search.step;
    }
    drawTip();
    Object.assign(state, { moved: false, asked: false });
}

// The text follows at once, and the boards with the next frame.
function update(changes) {
    Object.assign(state, changes);
    state.step = Math.min(Math.max(state.step, 0), lastStep);
    state.playing &&= state.step < lastStep;
    const step = Math.floor(state.step);
    for (const panel of panels.filter((each) => each.describedStep !== step)) {
        panel.search.windTo(step);
        panel.status.textContent = panel.describeStep();
        panel.describedStep = step;
    }
    element("slider").value = step;
    element("position").textContent =
        step === lastStep ? "End" : `Step ${counted(step)} of ${counted(lastStep - 1)}`;
    element("play").textContent = state.playing ? "Pause" : "Play";
    element("follow").setAttribute("aria-pressed", state.following);
    document.body.classList.toggle("zoomed", state.zoom > 1);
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

// About 24 cells a side, unless the whole is not much more.
function closeZoom() {
    const zoom = Math.max(...extent.size) / 24;
    return zoom > 1.5 ? zoom : 1;
}

function showMistake(search) {
    if (closeZoom() > 1) {
        const centre = board.centre(...search.mistake.cell);
        update({ zoom: closeZoom(), centre, following: false, moved: true });
    }
    goTo(search.mistakeStep());
}

function toggleFollowing() {
    const following = !state.following;
    const zoom = following && state.zoom <= 1 ? closeZoom() : state.zoom;
    update({ following, zoom, centre: panels[0].view.centre, moved: true });
}

function drag({ canvas, view }, press) {
    const [left, top] = view.centre;
    canvas.setPointerCapture(press.pointerId);
    canvas.onpointermove = (move) => {
        const across = (move.clientX - press.clientX) / view.scale;
        const down = (move.clientY - press.clientY) / view.scale;
        update({ centre: [left - across, top - down], following: false, moved: true });
    };
    canvas.onlostpointercapture = () => {
        canvas.onpointermove = null;
    };
}

// Space never presses the button that has the focus; Enter does. Firefox presses on the way up.
function handleKey(event) {
    const stride = event.shiftKey ? 100 : 1;
    const action = {
        ArrowLeft: () => stepBy(-stride),
        ArrowRight: () => stepBy(stride),
        Home: () => goTo(0),
        End: () => goTo(lastStep),
        " ": togglePlaying,
    }[event.key];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        if (event.type === "keydown") action();
    }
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
element("panels").after(element("key").content);
element("panels").classList.toggle("few", panels.length <= 2);
element("panels").style.setProperty(
    "--aspect",
    Math.min(Math.max(extent.size[0] / extent.size[1], 1), 3),
);
addSpeeds();
element("slider").max = lastStep;
element("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
element("play").addEventListener("click", togglePlaying);
element("back").addEventListener("click", () => stepBy(-1));
element("forward").addEventListener("click", () => stepBy(1));
element("zoom-in").addEventListener("click", () => zoomBy(2));
element("zoom-out").addEventListener("click", () => zoomBy(0.5));
element("fit").addEventListener("click", () =>
    update({ zoom: 1, centre: extent.centre, following: false, moved: true }),
);
element("follow").addEventListener("click", toggleFollowing);
document.addEventListener("keydown", handleKey);
document.addEventListener("keyup", handleKey);
const redraw = () => update({ moved: true });
new ResizeObserver(redraw).observe(panels[0].canvas);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
update({});
