#include "board/graph.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "board/moves.h"

#include <stdlib.h>

// Small tables come and go with every inline grid; a mapping each would cost more than the search.
enum { LEAST_MAPPED_BYTES = 1 << 20 };

// An odd number of cache lines per row keeps a column's cells out of each other's cache sets.
static int64_t dense_stride(int32_t width) {
    return width < 64 ? width : ((width + 7) / 8 | 1) * INT64_C(8);
}

Graph *graph_create(Board *board, const Rule *rule) {
    Graph *graph = calloc(1, sizeof *graph);
    if (!graph) {
        return NULL;
    }
    const Shape *shape = &board->shape;
    graph->board = board_retain(board);
    graph->rule = *rule;
    graph->dense = shape_is_dense(shape);
    graph->stride = graph->dense ? dense_stride(shape->width) : INT64_C(1) << 32;
    graph->cell_count = graph->dense ? (size_t)(graph->stride * shape->height) : 0;
    for (int32_t move = 0; move < rule->move_count; move++) {
        const Point offset = rule->moves[move];
        // A leap longer than the board is never legal, so it needs no margin.
        if (!graph->dense || (abs(offset.x) <= shape->width && abs(offset.y) <= shape->height)) {
            graph->steps[move] = graph_cell(graph, offset);
            graph->margin = GREATEST(graph->margin, (size_t)llabs(graph->steps[move]));
        }
    }
    pthread_mutex_init(&graph->lock, NULL);
    atomic_init(&graph->references, 1);
    return graph;
}

Graph *graph_retain(Graph *graph) {
    atomic_fetch_add(&graph->references, 1);
    return graph;
}

static void table_free(Table *table) {
    if (table->bytes < LEAST_MAPPED_BYTES) {
        free(table->data);
    } else {
        pages_free(table->data, table->bytes);
    }
    free(table);
}

void graph_release(Graph *graph) {
    if (!graph || atomic_fetch_sub(&graph->references, 1) != 1) {
        return;
    }
    while (graph->tables) {
        Table *table = graph->tables;
        graph->tables = table->next;
        if (table->kind->finish) {
            table->kind->finish(table);
        }
        table_free(table);
    }
    pthread_mutex_destroy(&graph->lock);
    board_release(graph->board);
    free(graph);
}

static Table *add_table(Graph *graph, const TableKind *kind) {
    const int64_t began = clock_ns();
    Table *table = malloc(sizeof *table);
    if (!table) {
        return NULL;
    }
    *table = (Table){.kind = kind, .bytes = kind->measure(graph), .next = graph->tables};
    table->data = table->bytes < LEAST_MAPPED_BYTES ? calloc(1, table->bytes + 1)
                                                    : pages_allocate(table->bytes);
    if (!table->data || !kind->build(graph, table)) {
        table_free(table);
        return NULL;
    }
    if (kind == &move_table) {
        graph->forward = table->data;
        graph->backward = graph->forward + (table->bytes - graph->cell_count);
    }
    table->build_ns = clock_ns() - began;
    graph->tables = table;
    return table;
}

const Table *graph_table(Graph *graph, const TableKind *kind, bool *built) {
    pthread_mutex_lock(&graph->lock);
    const Table *table = graph->tables;
    while (table && table->kind != kind) {
        table = table->next;
    }
    *built = false;
    if (!table) {
        table = add_table(graph, kind);
        *built = table != NULL;
    }
    pthread_mutex_unlock(&graph->lock);
    return table;
}
