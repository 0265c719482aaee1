#include "report/assets.h"

// Paths are from the top of the source tree, where make runs the compiler.
#define EMBED(name, path) \
    __asm__(".pushsection .rodata\n.global " #name "\n.hidden " #name "\n" #name \
            ":\n.incbin \"" path "\"\n.byte 0\n.popsection")

EMBED(page_style, "src/report/page.css");
EMBED(page_script, "src/report/page.js");
EMBED(plot_style, "scripts/plots/style.gp");
EMBED(plot_expansions, "scripts/plots/expansions.gp");
EMBED(plot_time, "scripts/plots/time.gp");
EMBED(plot_suboptimal, "scripts/plots/suboptimal.gp");
EMBED(plot_cactus, "scripts/plots/cactus.gp");
EMBED(plot_versus, "scripts/plots/versus.gp");
EMBED(plot_tradeoff, "scripts/plots/tradeoff.gp");
EMBED(plot_speedup, "scripts/plots/speedup.gp");
EMBED(plot_memory, "scripts/plots/memory.gp");
