#pragma once

#include "runtime/cone/finder.h"
#include "runtime/cone/tracer.h"

namespace conifer::runtime::cones {

/// By score. Of two that score the same, as do two that the axis runs through, the nearer wins.
bool outranks(const Candidate& a, const Candidate& b);

/// Takes a candidate for each accepted shape, and leaves one for each actor, scored, with the best first. An actor's
/// angle and distance are the least among those shapes.
void rankByScore(const Query& query, const Finder& finder, Array<Candidate>& candidates);

}  // namespace conifer::runtime::cones
