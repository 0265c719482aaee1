// One solver's part of the trace page: its board, and what is said of its search.
const counted = (number) => number.toLocaleString("en");

// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Panel {
    constructor(search, board, colours, axes) {
        Object.assign(this, { search, board });
        this.element = document.getElementById("panel").content.firstElementChild.cloneNode(true);
        const part = (selector) => this.element.querySelector(selector);
        this.canvas = part("canvas");
        this.status = part(".status");
        this.mistakeButton = part(".mistake button");
        this.view = new View(this.canvas, board, search, colours, axes);
        part("h2").textContent = search.solver;
        if (search.heuristic) {
            part("h2").appendChild(document.createElement("small")).textContent =
                ` (heuristic: ${search.heuristic})`;
        }
        part(".outcome").textContent = search.outcome;
        part(".note").textContent = search.notes;
        this.canvas.setAttribute("aria-label", `The board, as ${search.solver} searches it`);
        if (search.mistake) {
            part(".mistake").hidden = false;
            part(".mistake p").textContent = search.mistake.explanation;
            this.mistakeButton.textContent = `Show where it went wrong: step ${counted(search.mistake.step)}`;
        }
    }

    static describeValues({ g, h, f }) {
        const rounded = (number) => Number(number.toFixed(number < 1 ? 5 : 2));
        return `g = ${rounded(g)}, h = ${rounded(h)}, f = ${rounded(f)}`;
    }

    describeTies(facts) {
        const ties = this.search.countTies(facts.event);
        return ties > 0
            ? `\nA tie: ${counted(ties)} other open cell${ties > 1 ? "s have" : " has"} this f`
            : "";
    }

    describeStep() {
        const { search } = this;
        const current = search.expansion();
        const [, open, closed] = search.totals.map(counted);
        if (search.lastStep === 1) return "";
        if (search.hasEnded()) return `Ended after ${counted(search.expansions)} expansions.`;
        if (!current) return "Not started.";
        const cell = this.board.name(current.x, current.y);
        const side = current.fromGoal ? " from the goal" : "";
        const values = Panel.describeValues(current);
        return `Expanding ${cell}${side}; ${open} open, ${closed} closed\n${values}${this.describeTies(current)}`;
    }

    describeCell(x, y) {
        const facts = this.search.latestAt(x, y);
        const ground = this.board.describeGround(x, y);
        const state = facts ? ["closed", "open"][Number(facts.isOpen)] : "not reached";
        const words = [ground !== "wall" && state, facts?.fromGoal && "from the goal", ground];
        const heading = `${this.board.name(x, y)}: ${words.filter(Boolean).join(", ")}`;
        if (!facts) return heading;
        return `${heading}\n${Panel.describeValues(facts)}${facts.isOpen ? this.describeTies(facts) : ""}`;
    }

    // The view stays still until the search comes near its edge.
    centreToFollow() {
        const { view } = this;
        const current = this.search.expansion();
        if (!current)
            return this.search.step === 0 ? this.board.centre(...this.board.start) : view.centre;
        const point = this.board.centre(current.x, current.y);
        const isNearEdge = (axis) =>
            Math.abs(point[axis] - view.centre[axis]) > 0.4 * (view.high[axis] - view.low[axis]);
        return [0, 1].some(isNearEdge) ? point : view.centre;
    }
}
