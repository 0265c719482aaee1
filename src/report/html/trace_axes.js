// The numbers, or the chess letters, along the top and the left of a board. In pixels of the page.
// biome-ignore lint/correctness/noUnusedVariables: the page joins its scripts
class Axes {
    static letter = 7;
    static height = 16;

    // `furthest` is the largest coordinate that may need a label.
    constructor(board, furthest) {
        this.board = board;
        this.chess = board.chess && board.width > 0 && board.width <= 26;
        this.width = Axes.letter * (String(Math.round(furthest)).length + (this.chess ? 1 : 4));
    }

    // The first on each axis says which that is.
    label(axis, value, isFirst) {
        if (this.chess) return axis === 0 ? String.fromCharCode(97 + value) : String(value + 1);
        return `${isFirst ? `${"xy"[axis]}=` : ""}${value + this.board.origin}`;
    }

    // The round values from `low` to `high` that lie at least `least` apart.
    ticks(low, high, least) {
        const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
        const stride = [1, 2, 5, 10].find((each) => each * power >= least) * power;
        const origin = this.chess ? 0 : this.board.origin;
        const values = [];
        for (
            let at = Math.ceil((low + origin) / stride) * stride;
            at - origin <= high;
            at += stride
        ) {
            values.push(at - origin);
        }
        return values;
    }

    // They stand at the board's edge where that is in view, and otherwise at the view's.
    draw(context, view) {
        const { low, high } = view.cellsInView();
        const corner = view.pixel(...low);
        const left = Math.max(corner[0] - 0.6 * view.scale, this.width);
        const top = Math.max(corner[1] - 0.6 * view.scale, Axes.height);
        context.font = "11px system-ui, sans-serif";
        context.fillStyle = view.ink;
        for (const axis of [0, 1]) {
            const room = axis === 0 ? this.width - (this.chess ? 0 : Axes.letter) : 18;
            context.textAlign = axis === 0 ? "center" : "right";
            context.textBaseline = axis === 0 ? "bottom" : "middle";
            let isFirst = true;
            for (const value of this.ticks(low[axis], high[axis], room / view.scale)) {
                const at = (axis === 0 ? view.pixel(value, low[1]) : view.pixel(low[0], value))[
                    axis
                ];
                if (at < [this.width, Axes.height][axis] || at > [view.width, view.height][axis])
                    continue;
                const place = axis === 0 ? [at, top - 2] : [left - 3, at];
                context.fillText(this.label(axis, value, isFirst), ...place);
                isFirst = false;
            }
        }
    }
}
