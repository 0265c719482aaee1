// Draws searches. All canvases have one size and show one part of the board.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class View {
    // Cells of fewer pixels than this have no shape to speak of, and are too many to outline.
    static leastOutlined = 9;

    constructor(board) {
        this.board = board;
        this.corners = board.corners();
        const style = getComputedStyle(document.documentElement);
        this.colour = (name) => style.getPropertyValue(`--${name}`).trim();
        this.groundColours = { ".": "free", "#": "wall", "?": "unknown" };
        for (const [mark, name] of Object.entries(this.groundColours)) {
            this.groundColours[mark] = this.colour(name);
        }
        for (const [shade, mark] of [..."abcdef"].entries()) {
            this.groundColours[mark] = board.cheaper[shade];
            this.groundColours[mark.toUpperCase()] = board.dearer[shade];
        }
        this.ground = document.createElement("canvas");
    }

    static channels(colour) {
        const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
        return [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
    }

    // `centre` is in the board's units, and `scale` is pixels to one of those.
    place(width, height, centre, scale) {
        Object.assign(this, { width, height, scale });
        this.left = centre[0] - width / 2 / scale;
        this.top = centre[1] - height / 2 / scale;
        this.isOutlined = scale >= View.leastOutlined * devicePixelRatio;
        Object.assign(this.ground, { width, height });
        const context = this.ground.getContext("2d", { willReadFrequently: true });
        if (this.isOutlined) this.outlineGround(context);
        else this.sampleGround(context);
        this.groundPixels = context.getImageData(0, 0, width, height);
    }

    pixel(x, y) {
        const [left, top] = this.board.centre(x, y);
        return [(left - this.left) * this.scale, (top - this.top) * this.scale];
    }

    traceCell(context, x, y, size) {
        const [left, top] = this.pixel(x, y);
        const reach = this.scale;
        if (left < -reach || top < -reach) return;
        if (left > this.width + reach || top > this.height + reach) return;
        for (const [i, [right, down]] of this.corners.entries()) {
            context[i ? "lineTo" : "moveTo"](
                left + right * reach * size,
                top + down * reach * size,
            );
        }
    }

    outlineGround(context) {
        const [right, bottom] = [this.width / this.scale, this.height / this.scale];
        const near = [0, right].flatMap((across) =>
            [0, bottom].map((down) => this.board.cellNear(this.left + across, this.top + down)),
        );
        const [xs, ys] = [0, 1].map((axis) => near.map((cell) => cell[axis]));
        for (let y = Math.min(...ys) - 1; y <= Math.max(...ys) + 1; y++) {
            for (let x = Math.min(...xs) - 1; x <= Math.max(...xs) + 1; x++) {
                const colour = this.groundColours[this.board.ground(x, y)];
                if (colour) {
                    context.beginPath();
                    this.traceCell(context, x, y, 1);
                    context.closePath();
                    Object.assign(context, { fillStyle: colour, strokeStyle: "#bbb" });
                    context.fill();
                    context.stroke();
                }
            }
        }
    }

    // A pixel that covers several cells gets the mean of four, so thin walls fade and do not vanish.
    sampleGround(context) {
        const image = context.createImageData(this.width, this.height);
        const channels = {};
        for (const [mark, colour] of Object.entries(this.groundColours)) {
            channels[mark] = View.channels(colour);
        }
        const offsets =
            this.scale < 2 ? [0.125, 0.375, 0.375, 0.875, 0.625, 0.125, 0.875, 0.625] : [0.5, 0.5];
        const share = 2 / offsets.length;
        for (let at = 0; at < this.width * this.height; at++) {
            for (let i = 0; i < offsets.length; i += 2) {
                const [x, y] = this.board.cellNear(
                    this.left + ((at % this.width) + offsets[i]) / this.scale,
                    this.top + (Math.floor(at / this.width) + offsets[i + 1]) / this.scale,
                );
                const colour = channels[this.board.ground(x, y)];
                for (let channel = 0; colour && channel < 4; channel++) {
                    image.data[4 * at + channel] += share * (colour[channel] ?? 255);
                }
            }
        }
        context.putImageData(image, 0, 0);
    }

    outlineStates(context, search) {
        context.drawImage(this.ground, 0, 0);
        // The rim that is left shows the cell's cost.
        const size = this.board.costKey ? 0.62 : 0.92;
        for (const name of ["open", "closed"]) {
            context.fillStyle = this.colour(name);
            search.states.forEach((state, slot) => {
                if (state !== Search[name]) return;
                context.beginPath();
                this.traceCell(context, search.cells[2 * slot], search.cells[2 * slot + 1], size);
                context.fill();
            });
        }
    }

    // Each tints the ground, which so keeps its costs and its walls.
    stampStates(context, search) {
        const { board, width, height, scale } = this;
        const ground = this.groundPixels.data;
        const image = new ImageData(ground.slice(), width, height);
        const tints = [
            [],
            View.channels(this.colour("open")),
            View.channels(this.colour("closed")),
        ];
        const halfWidth = (scale * (board.upright ? board.linePitch : 1)) / 2;
        const halfHeight = (scale * (board.upright ? 1 : board.linePitch)) / 2;
        for (let slot = 0; slot < search.states.length; slot++) {
            if (search.states[slot] === 0) continue;
            const tint = tints[search.states[slot]];
            const x = search.cells[2 * slot];
            const y = search.cells[2 * slot + 1];
            const across = (board.centreX(x, y) - this.left) * scale;
            const down = (board.centreY(x, y) - this.top) * scale;
            const left = Math.round(across - halfWidth);
            const top = Math.round(down - halfHeight);
            const right = Math.min(Math.max(Math.round(across + halfWidth), left + 1), width);
            const bottom = Math.min(Math.max(Math.round(down + halfHeight), top + 1), height);
            for (let row = Math.max(top, 0); row < bottom; row++) {
                const end = 4 * (row * width + right);
                for (let at = 4 * (row * width + Math.max(left, 0)); at < end; at += 4) {
                    image.data[at] = (ground[at] * tint[0]) / 255;
                    image.data[at + 1] = (ground[at + 1] * tint[1]) / 255;
                    image.data[at + 2] = (ground[at + 2] * tint[2]) / 255;
                }
            }
        }
        context.putImageData(image, 0, 0);
    }

    // A leaper stands only where it lands.
    drawPath(context, points, name, width) {
        const leaps = this.board.leaps && this.isOutlined;
        context.beginPath();
        for (let i = 0; i < points.length; i += 2) {
            context.lineTo(...this.pixel(points[i], points[i + 1]));
        }
        Object.assign(context, {
            strokeStyle: this.colour(name),
            lineWidth: width,
            lineJoin: "round",
        });
        context.setLineDash(leaps ? [2 * width, width] : []);
        context.stroke();
        context.setLineDash([]);
        for (let i = 0; leaps && i < points.length; i += 2) {
            this.drawMark(context, points.slice(i, i + 2), { fill: name, radius: 1.6 * width });
        }
    }

    drawMark(context, cell, { fill, stroke, radius, width = devicePixelRatio, square }) {
        const [left, top] = this.pixel(...cell);
        context.beginPath();
        if (square) context.rect(left - radius, top - radius, 2 * radius, 2 * radius);
        else context.arc(left, top, radius, 0, 2 * Math.PI);
        context.lineWidth = width;
        if (fill) context.fillStyle = this.colour(fill);
        if (fill) context.fill();
        if (stroke) context.strokeStyle = this.colour(stroke);
        if (stroke) context.stroke();
    }

    draw(canvas, search) {
        if (canvas.width !== this.width || canvas.height !== this.height) {
            Object.assign(canvas, { width: this.width, height: this.height });
        }
        const context = canvas.getContext("2d");
        context.clearRect(0, 0, this.width, this.height);
        if (this.isOutlined) this.outlineStates(context, search);
        else this.stampStates(context, search);
        const pen = Math.max(this.scale / 12, 1.5 * devicePixelRatio);
        const radius = Math.max(0.25 * this.scale, 4 * devicePixelRatio);
        const ring = { radius: Math.max(0.42 * this.scale, 1.8 * radius), width: 1.3 * pen };
        const showsMistake = search.mistake && search.step >= search.mistakeStep();
        if (search.hasEnded() || showsMistake)
            this.drawPath(context, search.best, "best", 0.7 * pen);
        if (search.hasEnded()) {
            this.drawPath(context, search.path, "path", pen);
            this.drawPath(context, search.fault, "mistake", 2 * pen);
        }
        this.drawMark(context, this.board.start, { fill: "start", stroke: "wall", radius });
        this.drawMark(context, this.board.goal, {
            fill: "goal",
            stroke: "wall",
            radius,
            square: true,
        });
        const current = search.expansion();
        if (current) this.drawMark(context, [current.x, current.y], { stroke: "current", ...ring });
        const fault = search.fault.length > 0 ? search.fault.slice(0, 2) : undefined;
        const wrong = showsMistake ? search.mistake.cell : fault;
        if (wrong) this.drawMark(context, wrong, { stroke: "mistake", ...ring });
    }
}
