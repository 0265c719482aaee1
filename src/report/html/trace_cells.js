// Paints the cells that are in view into a small image, which the canvas then stretches. So a frame
// costs the same on a screen of any density.
// Cells lie in lines, which are rows unless the board is upright. A point of the image is a cell,
// half a hexagon, or a block of `stride` cells a side where they are smaller than a pixel.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class CellImage {
    constructor(board, colours, { states, cells }) {
        this.board = board;
        const ofSlots = (kind, find) =>
            kind.from(states, (_, slot) => find(cells[2 * slot], cells[2 * slot + 1]));
        this.slotLines = ofSlots(Int32Array, (x, y) => (board.upright ? x : y));
        this.slotPlaces = ofSlots(
            Float64Array,
            (x, y) => board.centre(x, y)[Number(board.upright)],
        );
        this.slotMarks = ofSlots(Uint8Array, (x, y) => board.ground(x, y));
        this.canvas = document.createElement("canvas");
        // By state and mark, as the image's four bytes.
        this.colours = new Int32Array(3 * 128);
        const bytes = new Uint8Array(this.colours.buffer);
        for (const [state, byMark] of colours.entries()) {
            for (const [mark, colour] of Object.entries(byMark)) {
                const channels = [1, 3, 5].map((at) =>
                    Number.parseInt(colour.slice(at, at + 2), 16),
                );
                bytes.set([...channels, 255], 4 * (128 * state + mark.charCodeAt(0)));
            }
        }
    }

    // `area` is in the board's units, and `scale` is the pixels of the page to one of those.
    place(area, scale) {
        const { board } = this;
        this.stride = 2 ** Math.max(Math.ceil(Math.log2(1 / (scale * board.linePitch))), 0);
        this.split = board.hexagons && this.stride === 1 ? 2 : 1;
        const [along, across] = [this.stride / this.split, this.stride * board.linePitch];
        const sizes = board.upright ? [across, along] : [along, across];
        const edges = board.upright ? [board.linePitch / 2, 0.5] : [0.5, board.linePitch / 2];
        const bounds = board.bounds();
        const pointOf = (axis, at) => {
            const inside = Math.min(Math.max(at, bounds.low[axis]), bounds.high[axis]);
            return Math.floor((inside + edges[axis]) / sizes[axis]);
        };
        const first = [0, 1].map((axis) => pointOf(axis, area.low[axis]));
        const [width, height] = [0, 1].map(
            (axis) => pointOf(axis, area.high[axis]) - first[axis] + 1,
        );

        const part = String([this.stride, first, width, height]);
        if (part === this.part) return;
        this.part = part;
        this.corner = [0, 1].map((axis) => first[axis] * sizes[axis] - edges[axis]);
        this.size = [width * sizes[0], height * sizes[1]];

        [this.firstPlace, this.firstLine] = board.upright ? [first[1], first[0]] : first;
        [this.places, this.lines] = board.upright ? [height, width] : [width, height];
        [this.placeStep, this.lineStep] = board.upright ? [width, 1] : [1, width];
        if (this.canvas.width !== width || this.canvas.height !== height || !this.image) {
            Object.assign(this.canvas, { width, height });
            this.image = new ImageData(width, height);
            this.ground = new Int32Array(width * height);
        }
        this.paintGround();
    }

    // Of one line of the image. `into` is how far into each block the cell lies, from 0 up to 1.
    sampleLine(line, into, colours) {
        const { board, stride, split, firstPlace } = this;
        const row = Math.floor((this.firstLine + line + into) * stride);
        const shift = board.shift(row);
        const spacing = stride / split;
        for (let place = 0; place < colours.length; place++) {
            const column = Math.floor((firstPlace + place + into) * spacing - shift);
            colours[place] =
                this.colours[board.upright ? board.ground(row, column) : board.ground(column, row)];
        }
    }

    // A block gets the mean of two of its cells, so thin walls fade and do not vanish.
    paintGround() {
        const { ground, places, placeStep, lineStep } = this;
        const first = new Int32Array(places);
        const second = this.stride > 1 ? new Int32Array(places) : first;
        for (let line = 0; line < this.lines; line++) {
            this.sampleLine(line, 0.25, first);
            if (second !== first) this.sampleLine(line, 0.75, second);
            for (let place = 0; place < places; place++) {
                const a = first[place];
                const b = second[place] || a;
                ground[line * lineStep + place * placeStep] =
                    a && (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);
            }
        }
    }

    paint({ states }) {
        const { split, places, lines, placeStep, lineStep, firstLine, firstPlace } = this;
        const { colours, slotLines, slotPlaces, slotMarks } = this;
        const shrink = 1 / this.stride;
        const points = new Int32Array(this.image.data.buffer);
        points.set(this.ground);
        for (let slot = 0; slot < states.length; slot++) {
            const line = Math.floor(slotLines[slot] * shrink) - firstLine;
            if (states[slot] === 0 || line < 0 || line >= lines) continue;
            const place = Math.floor(slotPlaces[slot] * split * shrink) - firstPlace;
            const colour = colours[128 * states[slot] + slotMarks[slot]];
            const at = line * lineStep + place * placeStep;
            if (place >= 0 && place < places) points[at] = colour;
            if (split > 1 && place >= -1 && place < places - 1) points[at + placeStep] = colour;
        }
        this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    }
}
