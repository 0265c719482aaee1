// One recorded search, which can be wound to any step in time proportional to the distance.
// Each cell that it ever touches has a slot.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Search {
    static open = 1;
    static closed = 2;

    constructor(data) {
        Object.assign(this, data);
        const count = data.events.length / 3;
        this.slots = new Map();
        this.cells = [];
        this.slotOfEvent = new Int32Array(count);
        this.expansionEvents = [];
        for (let event = 0; event < count; event++) {
            const [x, y, code] = data.events.slice(3 * event, 3 * event + 3);
            const key = `${x},${y}`;
            if (!this.slots.has(key)) {
                this.slots.set(key, this.slots.size);
                this.cells.push(x, y);
            }
            this.slotOfEvent[event] = this.slots.get(key);
            if (code & 1) this.expansionEvents.push(event);
        }
        // The step after its last expansion shows the path.
        this.lastStep = this.expansionEvents.length + 1;
        this.states = new Uint8Array(this.slots.size);
        this.latestEvents = new Int32Array(this.slots.size).fill(-1);
        this.eventsBefore = new Int32Array(count);
        this.totals = [this.slots.size, 0, 0];
        this.eventsDone = 0;
        this.step = 0;
    }

    // Gives the event that the slot had until now.
    setLatest(slot, event) {
        const before = this.latestEvents[slot];
        const state = event < 0 ? 0 : this.events[3 * event + 2] & 1 ? Search.closed : Search.open;
        this.totals[this.states[slot]]--;
        this.totals[state]++;
        this.states[slot] = state;
        this.latestEvents[slot] = event;
        return before;
    }

    // A step is one expansion, with the cells that it opens.
    windTo(step) {
        this.step = Math.min(step, this.lastStep);
        const end = this.expansionEvents[this.step] ?? this.slotOfEvent.length;
        for (; this.eventsDone < end; this.eventsDone++) {
            const event = this.eventsDone;
            this.eventsBefore[event] = this.setLatest(this.slotOfEvent[event], event);
        }
        while (this.eventsDone > end) {
            const event = --this.eventsDone;
            this.setLatest(this.slotOfEvent[event], this.eventsBefore[event]);
        }
    }

    hasEnded() {
        return this.step === this.lastStep || this.lastStep === 1;
    }

    fOf(event) {
        const { weights, values } = this;
        return weights[0] * values[2 * event] + weights[1] * values[2 * event + 1];
    }

    // The other open cells of its side of the search that have the event's f. An expansion does not
    // tie with the cells that it has just opened.
    countTies(event) {
        const last = this.events[3 * event + 2] & 1 ? event : Infinity;
        const f = this.fOf(event);
        const side = this.events[3 * event + 2] & 2;
        let ties = 0;
        for (let slot = 0; slot < this.states.length; slot++) {
            if (this.states[slot] !== Search.open) continue;
            const other = this.latestEvents[slot];
            if (other === event || other > last || (this.events[3 * other + 2] & 2) !== side)
                continue;
            // The page has nine digits of g and h.
            if (Math.abs(this.fOf(other) - f) <= 2e-8 * f) ties++;
        }
        return ties;
    }

    // Undefined for no event.
    factsOf(event) {
        if (!(event >= 0)) return undefined;
        const [x, y, code] = this.events.slice(3 * event, 3 * event + 3);
        const [g, h] = this.values.slice(2 * event, 2 * event + 2);
        return { event, x, y, g, h, f: this.fOf(event), isOpen: !(code & 1), fromGoal: code > 1 };
    }

    // Undefined before the first and after the last.
    expansion() {
        return this.factsOf(this.expansionEvents[this.step - 1]);
    }

    stateAt(x, y) {
        return this.states[this.slots.get(`${x},${y}`)] ?? 0;
    }

    // Undefined unless the cell has been reached.
    latestAt(x, y) {
        return this.factsOf(this.latestEvents[this.slots.get(`${x},${y}`)]);
    }

    // The step of its mistake, or the end if that lies past what was recorded.
    mistakeStep() {
        return Math.min(this.mistake.step, this.lastStep);
    }
}
