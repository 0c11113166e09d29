"""scikit-learn's tightest spread in 200 starts, for each league and k = 2 to 7, as JSON.

    python spreads.py FOLDER LEAGUE...
"""

import json
import sys
import time
from pathlib import Path

from style_map import fit, full_seasons, read_matches, standardise, team_seasons

began = time.perf_counter()
found = []
for league in sys.argv[2:]:
    points = standardise(full_seasons(team_seasons(read_matches(Path(sys.argv[1]), league)))).values
    found += [[league, len(points), k, fit(points, k, 200).inertia_] for k in range(2, 8)]
print(json.dumps({"spreads": found, "seconds": time.perf_counter() - began}))
