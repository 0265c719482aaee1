// One recorded search, which can be wound to any step in time proportional to the distance.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Search {
    static open = 1;
    static closed = 2;

    constructor(data) {
        Object.assign(this, data);
        const count = data.events.length / 3;
        const slots = new Map();
        this.cells = [];
        this.slotOfEvent = new Int32Array(count);
        this.expansionEvents = [];
        for (let event = 0; event < count; event++) {
            const [x, y, code] = data.events.slice(3 * event, 3 * event + 3);
            const key = `${x},${y}`;
            if (!slots.has(key)) {
                slots.set(key, slots.size);
                this.cells.push(x, y);
            }
            this.slotOfEvent[event] = slots.get(key);
            if (code & 1) this.expansionEvents.push(event);
        }
        // The step after its last expansion shows the path.
        this.lastStep = this.expansionEvents.length + 1;
        this.states = new Uint8Array(slots.size);
        this.statesBefore = new Uint8Array(count);
        this.totals = [slots.size, 0, 0];
        this.eventsDone = 0;
        this.step = 0;
    }

    setState(event, state) {
        const slot = this.slotOfEvent[event];
        const before = this.states[slot];
        this.totals[before]--;
        this.totals[state]++;
        this.states[slot] = state;
        return before;
    }

    // A step is one expansion, with the cells that it opens.
    windTo(step) {
        this.step = Math.min(step, this.lastStep);
        const end = this.expansionEvents[this.step] ?? this.slotOfEvent.length;
        for (; this.eventsDone < end; this.eventsDone++) {
            const state = this.events[3 * this.eventsDone + 2] & 1 ? Search.closed : Search.open;
            this.statesBefore[this.eventsDone] = this.setState(this.eventsDone, state);
        }
        while (this.eventsDone > end) {
            this.eventsDone--;
            this.setState(this.eventsDone, this.statesBefore[this.eventsDone]);
        }
    }

    hasEnded() {
        return this.step === this.lastStep || this.lastStep === 1;
    }

    // Undefined before the first and after the last.
    expansion() {
        const event = this.expansionEvents[this.step - 1];
        if (event === undefined) return undefined;
        const [x, y, code] = this.events.slice(3 * event, 3 * event + 3);
        const [g, h, f] = this.values.slice(3 * this.step - 3, 3 * this.step);
        return { x, y, g, h, f, fromGoal: code > 1 };
    }

    // The step of its mistake, or the end if that lies past what was recorded.
    mistakeStep() {
        return Math.min(this.mistake.step, this.lastStep);
    }
}
