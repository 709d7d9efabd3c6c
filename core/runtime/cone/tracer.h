#pragma once

#include "runtime/cone/hopes.h"
#include "runtime/cone/host.h"

namespace conifer::runtime::cones {

struct Hit {
  enum class Verdict { Accepted, Angle, Range, Occluded };

  const Target* target = nullptr;
  Vec3 point;
  double distance = 0;  ///< From the apex.
  double angle = 0;     ///< Degrees off the axis.
  int slice = 0;
  Vec3 sweptTo;  ///< Where the sweep's centre was at the contact.
  Verdict verdict = Verdict::Accepted;
  std::optional<Vec3> retestedFrom = std::nullopt;  ///< The sweep's own contact, if a re-test put `point` in its place.
};

/// An accepted actor, and the parts of its score.
struct Candidate {
  Hit hit;  ///< On the shape of its own that scores best.
  double forAngle = 0;
  double forDistance = 0;
  double priority = 0;
  double stickiness = 0;

  double score() const { return forAngle + forDistance + priority + stickiness; }
};

struct Trace {
  explicit Trace(Memory memory) : rejected(memory), candidates(memory) {}

  std::optional<Hit> hit;
  Array<Hit> rejected;          ///< In the order that they were judged.
  Array<Candidate> candidates;  ///< Best first. Empty unless the cone picks by score.
  int stepsSwept = 0;
  std::size_t sweeps = 0;      ///< An overlap of the hull or the exact cone counts as one.
  std::size_t shapeTests = 0;  ///< Of a sweep against a shape whose bounds it meets, or for a closest point.
};

/// Runs a cone's method, faults included. It keeps its memory from one trace to the next.
class Tracer {
 public:
  explicit Tracer(Memory memory = {});

  /// The result lasts until the next call.
  const Trace& trace(const Query& query, Host& host);

 private:
  class Run;

  struct Touch {
    std::size_t target = 0;
    Vec3 point;
    Vec3 sweptTo;
    std::size_t order = 0;
  };

  /// What a trace has learnt of a target so far.
  struct Standing {
    bool accepted = false;
    bool searched = false;  ///< For a point that is not hidden.
    Bounds own;             ///< In the cone's own frame. Only a grid needs them.
  };

  Outline hull_;
  Array<Target> targets_;
  Array<Standing> standings_;
  Array<Touch> touches_;
  Hopes hopes_;
  Trace trace_;
};

}  // namespace conifer::runtime::cones
