#ifndef MOTE_CLI_BENCH_PRINT_H
#define MOTE_CLI_BENCH_PRINT_H

#include "cli/bench/measure.h"

void mote_bench_print_table(const mote_bench *bench);
void mote_bench_print_json(const mote_bench *bench);

#endif
