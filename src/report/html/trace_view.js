// Draws one search on one canvas, in pixels of the page. The marks match those of the key, which
// src/report/pictures/marks.c draws.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class View {
    // Cells of fewer pixels than this have no shape to speak of, and are too many to outline.
    static leastOutlined = 12;

    constructor(canvas, board, search, colours, axes) {
        Object.assign(this, { canvas, board, colours, axes });
        this.cells = new CellImage(board, colours.cells, search);
        this.corners = board.corners();
    }

    // What the axes leave of the canvas.
    room() {
        const { clientWidth, clientHeight } = this.canvas;
        return [clientWidth - this.axes.width, clientHeight - Axes.height].map((side) =>
            Math.max(side, 1),
        );
    }

    // `centre` is in the board's units, and `scale` is pixels to one of those.
    place(centre, scale) {
        const { canvas } = this;
        const room = this.room();
        Object.assign(this, {
            centre,
            scale,
            width: canvas.clientWidth,
            height: canvas.clientHeight,
        });
        const [width, height] = [this.width, this.height].map((side) =>
            Math.round(side * devicePixelRatio),
        );
        if (canvas.width !== width || canvas.height !== height)
            Object.assign(canvas, { width, height });
        this.low = [0, 1].map((axis) => centre[axis] - room[axis] / 2 / scale);
        this.high = [0, 1].map((axis) => centre[axis] + room[axis] / 2 / scale);
        this.ink = getComputedStyle(canvas).color;
        this.isOutlined = scale >= View.leastOutlined;
        this.cells.place(this, scale);
    }

    pixelOfPoint(left, top) {
        return [
            this.axes.width + (left - this.low[0]) * this.scale,
            Axes.height + (top - this.low[1]) * this.scale,
        ];
    }

    pixel(x, y) {
        return this.pixelOfPoint(...this.board.centre(x, y));
    }

    // Undefined off the board.
    cellAt(left, top) {
        const cell = this.board.cellNear(
            this.low[0] + (left - this.axes.width) / this.scale,
            this.low[1] + (top - Axes.height) / this.scale,
        );
        return left >= this.axes.width && top >= Axes.height && this.board.ground(...cell)
            ? cell
            : undefined;
    }

    // The least and the greatest coordinates of the board's cells that may be in view.
    cellsInView(margin = 0) {
        const { board } = this;
        const near = [this.low, this.high].flatMap(([left]) =>
            [this.low, this.high].map(([, top]) => board.cellNear(left, top)),
        );
        const values = [0, 1].map((axis) => near.map((cell) => cell[axis]));
        const [least, ...sides] =
            board.width > 0 ? [0, board.width, board.height] : [-Infinity, Infinity, Infinity];
        return {
            low: values.map((each) => Math.max(Math.min(...each) - margin, least)),
            high: values.map((each, axis) => Math.min(Math.max(...each) + margin, sides[axis] - 1)),
        };
    }

    drawHexagons(context, search) {
        const { low, high } = this.cellsInView(1);
        Object.assign(context, { strokeStyle: "#999", lineWidth: 0.5 });
        for (let y = low[1]; y <= high[1]; y++) {
            for (let x = low[0]; x <= high[0]; x++) {
                const [left, top] = this.pixel(x, y);
                if (left < -this.scale || left > this.width + this.scale) continue;
                const mark = String.fromCharCode(this.board.ground(x, y));
                context.beginPath();
                for (const [right, down] of this.corners) {
                    context.lineTo(left + right * this.scale, top + down * this.scale);
                }
                context.closePath();
                context.fillStyle = this.colours.cells[search.stateAt(x, y)][mark];
                context.fill();
                context.stroke();
            }
        }
    }

    // Of a board that is too fine for those, only its edges.
    drawCellLines(context) {
        const { low, high } = this.cellsInView(1);
        const [left, top] = this.pixel(low[0] - 0.5, low[1] - 0.5);
        const [right, bottom] = this.pixel(high[0] + 0.5, high[1] + 0.5);
        const [across, down] = this.isOutlined
            ? [this.scale, this.scale]
            : [right - left, bottom - top];
        if (right <= left || bottom <= top) return;
        context.fillStyle = "#999";
        for (let at = left; at < right + 0.5; at += across)
            context.fillRect(at - 0.25, top, 0.5, bottom - top);
        for (let at = top; at < bottom + 0.5; at += down)
            context.fillRect(left, at - 0.25, right - left, 0.5);
    }

    drawCells(context, search) {
        const { cells } = this;
        if (this.isOutlined && this.board.hexagons) {
            this.drawHexagons(context, search);
            return;
        }
        cells.paint(search);
        context.imageSmoothingEnabled = false;
        const size = cells.size.map((side) => side * this.scale);
        context.drawImage(cells.canvas, ...this.pixelOfPoint(...cells.corner), ...size);
        if (!this.board.hexagons) this.drawCellLines(context);
    }

    // A leaper stands only where it lands. `more` widens the line, for a casing.
    drawPath(context, points, colour, { leaps, width, more = 0 }) {
        const pixels = [];
        for (let i = 0; i < points.length; i += 2)
            pixels.push(this.pixel(points[i], points[i + 1]));
        context.beginPath();
        for (const pixel of pixels) context.lineTo(...pixel);
        context.strokeStyle = context.fillStyle = this.colours[colour];
        context.lineWidth = (leaps ? 0.7 * width : width) + more;
        context.setLineDash(leaps ? [1.5 * width] : []);
        context.stroke();
        context.setLineDash([]);
        for (const pixel of leaps ? pixels : []) {
            context.beginPath();
            context.arc(...pixel, (2.4 * width + more) / 2, 0, 2 * Math.PI);
            context.fill();
        }
    }

    drawPaths(context, search, showsBest, pen) {
        const { leaps } = search;
        const paths = [
            [showsBest ? search.best : [], "best", 1.8 * pen],
            [search.hasEnded() ? search.path : [], "path", pen],
        ];
        for (const [points, , width] of paths)
            this.drawPath(context, points, "casing", { leaps, width, more: pen });
        for (const [points, colour, width] of paths)
            this.drawPath(context, points, colour, { leaps, width });
    }

    drawEnd(context, name, pen, radius) {
        const [left, top] = this.pixel(...this.board[name]);
        context.beginPath();
        if (name === "goal") context.rect(left - radius, top - radius, 2 * radius, 2 * radius);
        else context.arc(left, top, radius, 0, 2 * Math.PI);
        Object.assign(context, {
            fillStyle: this.colours[name],
            strokeStyle: this.colours.outline,
            lineWidth: pen / 2,
        });
        context.fill();
        context.stroke();
    }

    // Strokes the current path over a casing.
    strokeCased(context, colour, width, pen) {
        Object.assign(context, { strokeStyle: this.colours.casing, lineWidth: width + pen });
        context.stroke();
        Object.assign(context, { strokeStyle: this.colours[colour], lineWidth: width });
        context.stroke();
    }

    drawRing(context, cell, colour, pen) {
        context.beginPath();
        context.arc(...this.pixel(...cell), Math.max(0.42 * this.scale, 8), 0, 2 * Math.PI);
        this.strokeCased(context, colour, pen, pen);
    }

    drawFault(context, points, pen, arm) {
        const [from, to] = [points.slice(0, 2), points.slice(-2)].map((cell) =>
            this.pixel(...cell),
        );
        const [left, top] = [0, 1].map((axis) => (from[axis] + to[axis]) / 2);
        context.beginPath();
        context.moveTo(...from);
        context.lineTo(...to);
        for (const slope of [arm, -arm]) {
            context.moveTo(left - arm, top - slope);
            context.lineTo(left + arm, top + slope);
        }
        this.strokeCased(context, "fault", 1.4 * pen, pen);
    }

    draw(search) {
        const context = this.canvas.getContext("2d");
        context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
        context.clearRect(0, 0, this.width, this.height);
        context.save();
        context.beginPath();
        context.rect(this.axes.width, Axes.height, this.width, this.height);
        context.clip();
        this.drawCells(context, search);
        Object.assign(context, { lineJoin: "round", lineCap: "round" });
        const pen = Math.min(Math.max(this.scale / 12, 2), 6);
        const radius = Math.max(0.25 * this.scale, 5);
        const showsMistake = search.mistake && search.step >= search.mistakeStep();
        this.drawPaths(context, search, search.hasEnded() || showsMistake, pen);
        for (const name of ["start", "goal"]) this.drawEnd(context, name, pen, radius);
        const current = search.expansion();
        if (current) this.drawRing(context, [current.x, current.y], "outline", pen);
        if (showsMistake) this.drawRing(context, search.mistake.cell, "fault", pen);
        if (search.hasEnded() && search.fault.length > 0)
            this.drawFault(context, search.fault, pen, radius);
        context.restore();
        this.axes.draw(context, this);
    }
}
