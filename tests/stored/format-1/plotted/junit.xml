<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="pathrace" tests="2" failures="1" errors="0" skipped="0">
<testcase classname="plotted.csv" name="dijkstra" time="0.000001"></testcase>
<testcase classname="plotted.csv" name="astar:manhattan" time="0.000001"><failure message="2 of 3 cases failed">plotted.csv:2: round: octile on 3x4:d74637ce22b7c8dc from (1,3) to (1,0): suboptimal
  cost 5, where the least is 4.41421356237
  pathrace solve --moves octile --grid &#39;#../.../.#./...&#39; --from 1,3 --to 1,0 --solver astar:manhattan --strict
plotted.csv:3: flat: octile on 4x3:b7f43572be1743e5 from (0,2) to (3,0): suboptimal
  cost 5, where the least is 4.41421356237
  pathrace solve --moves octile --grid &#39;..../.#../....&#39; --from 0,2 --to 3,0 --solver astar:manhattan --strict
</failure></testcase>
</testsuite>
</testsuites>
