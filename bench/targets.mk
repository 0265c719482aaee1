# Benchmarks and the regression gate. Included by the top-level Makefile.
.PHONY: bench check baseline datasets published bench-peers bench-scale bench-noise bench-plugins bench-changes bench-pages bench-earlier

DATASETS := $(sort $(wildcard datasets/*.csv))
BENCH_SOLVERS := default,astar:euclidean-floor:ties=fifo,astar:landmarks,bibfs,jps,jps+,hubs,dstar-lite
CHECK_SOLVERS := bfs,dijkstra,bibfs,jps,jps+,greedy,astar,astar:zero,astar:manhattan,astar:chebyshev
CHECK_SOLVERS := $(CHECK_SOLVERS),astar:octile:weight=1.5:reopen=no,astar:euclidean:ties=deep
CHECK_SOLVERS := $(CHECK_SOLVERS),astar:euclidean-floor:ties=fifo,astar:knight-admissible:queue=heap
CHECK_SOLVERS := $(CHECK_SOLVERS),astar:leaper-bound,astar:landmarks,astar:hex,hubs,biastar,dfs
CHECK_SOLVERS := $(CHECK_SOLVERS),theta,lazy-theta,smoothed,dstar-lite
CHECK_SOLVERS := $(CHECK_SOLVERS),idastar:promise=none,astar:thirds:promise=none,astar:sums:promise=none
# Each would round otherwise if its operations were reordered or fused.
CHECK_HEURISTICS := --heuristic 'thirds=floor((max(dx,dy)+2)/3)' \
	--heuristic 'sums=cheapest*sqrt(dx*dx*0.9+dy*dy*1.1)+0.1*min(dx,dy)'
RESULTS ?= results
DATA ?= ../shared/data
EVERY ?= 1
# -B leaves no compiled files in the tree.
PYTHON ?= python3 -B

bench: ## race the solvers on datasets/ and write results/
	+@$(MAKE_ON_ALL_CORES) --silent $(PROGRAM)
	@$(DEPENDENCIES) check plots || true
	@$(PROGRAM) run $(DATASETS) --solvers $(BENCH_SOLVERS) --jobs 1 --repeat 5 --out $(RESULTS)

# EMULATOR runs a program that was built for another processor.
CHECK = $(EMULATOR) $(PROGRAM) run datasets/sample --solvers $(CHECK_SOLVERS) \
	$(CHECK_HEURISTICS) --max-expansions 200000 --no-plots --quiet --out $(RESULTS)/check

check: $(PROGRAM) ## fail on any regression against bench/baseline.txt
	@$(CHECK) --baseline bench/baseline.txt
	@echo 'No regression against bench/baseline.txt.'

baseline: $(PROGRAM) ## renew bench/baseline.txt
	@$(CHECK) --save-baseline bench/baseline.txt
	@echo 'Wrote bench/baseline.txt.'

datasets: $(PROGRAM) ## write datasets/ again from its seeds
	datasets/make.sh $(PROGRAM) datasets

published: $(PROGRAM) ## check the published answers in the folder DATA; EVERY=20 samples scenarios
	@bench/published.sh $(PROGRAM) '$(DATA)' $(EVERY) $(RESULTS)/published

# The peer gets every advantage: it is built for this very processor.
$(BUILD)/boost-peer: bench/boost_peer.cpp
	@CC='$(CXX)' scripts/dependencies.sh check peers
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O3 -march=native -DNDEBUG -Wall -Wextra $(if $(WERROR),-Werror) $< -lcjson -o $@

bench-peers: $(PROGRAM) $(BUILD)/boost-peer ## race Boost Graph, and WARTHOG, WARTHOG_JPS, POLYANYA and EPS if set
	@$(PYTHON) bench/peers.py $(PROGRAM) --boost $(BUILD)/boost-peer --data '$(DATA)' \
		--warthog '$(WARTHOG)' --warthog-jps '$(WARTHOG_JPS)' --polyanya '$(POLYANYA)' --eps '$(EPS)' $(ARGUMENTS)

bench-scale: $(PROGRAM) ## measure the harness's overhead, memory and use of two workers
	@$(PYTHON) bench/scale.py $(PROGRAM) --data '$(DATA)'

bench-changes: $(PROGRAM) ## measure what changes of a map cost; DYNAMIC is the dynamic track's scenarios
	@$(PYTHON) bench/changes.py $(PROGRAM) --data '$(DATA)' --dynamic '$(DYNAMIC)'

bench-earlier: $(PROGRAM) ## race this build against the program OLD, such as the last release
	@$(PYTHON) bench/earlier.py $(PROGRAM) '$(OLD)' --data '$(DATA)' $(ARGUMENTS)

bench-pages: $(PROGRAM) ## measure a drag and a step of play on the trace page
	@$(DEPENDENCIES) check pages
	@/usr/bin/python3 -B bench/trace_page.py $(PROGRAM)

bench-noise: $(PROGRAM) ## measure how fair the times are, and how often compare misjudges them
	@$(PYTHON) bench/noise.py $(PROGRAM) --data '$(DATA)' $(ARGUMENTS)

$(BUILD)/own-plugin.so: bench/own_plugin.c $(BUILD)/libpathrace.a
	$(COMPILE) -shared $^ $(LIBRARY_LIBS) -o $@

PLUGGED_IN = $(PROGRAM) run --plugin $(BUILD)/own-plugin.so --jobs 1 --repeat 9 --no-plots --out $(RESULTS)/plugins

bench-plugins: $(PROGRAM) $(BUILD)/own-plugin.so ## time our solvers as plug-ins against themselves built in
	@for solver in astar jps; do \
		$(PLUGGED_IN) datasets/rooms.csv datasets/random-walls.csv --solvers $$solver,own-$$solver \
			--reference $$solver | grep -A4 ', against '; \
	done
	@$(PROGRAM) gen random --board 1x1 --count 999 | $(PLUGGED_IN) - --solvers idle | grep ' idle '
