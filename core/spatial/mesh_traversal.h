#pragma once

#include <hwy/base.h>

#include <bit>

#include "geometry/sifting.h"
#include "spatial/mesh_search.h"

namespace conifer {

/// The tree of a mesh, as a walk sees it.
struct StoredNodes {
  const TriangleBvh& bvh;

  static std::uint32_t rootFor(const Vec3& /*start*/, const Vec3& /*delta*/, const Vec3& /*extent*/) { return 0; }
  const TriangleBvh::Node& node(std::uint32_t child) const {
    bvh.prefetchChildren(child);
    return bvh.node(child);
  }
  const TrianglePack& leaf(std::uint32_t child) const { return bvh.leaf(child); }
  void prefetch(std::uint32_t child) const { bvh.prefetch(child); }
  static const TrianglePack* keep(const TrianglePack& leaf) { return &leaf; }
};

/// The tree of a heightfield, whose nodes are made as the walk comes to them. A short walk starts far below the root.
class HeightfieldNodes {
 public:
  explicit HeightfieldNodes(const TriangleBvh& bvh) : bvh_(bvh) {}

  std::uint32_t rootFor(const Vec3& start, const Vec3& delta, const Vec3& extent) const {
    return bvh_.nodeOver({start + min(delta, 0.0) - extent, start + max(delta, 0.0) + extent});
  }
  const TriangleBvh::Node& node(std::uint32_t child) { return bvh_.node(child, node_); }
  const TrianglePack& leaf(std::uint32_t child) { return bvh_.leaf(child, leaf_); }
  static void prefetch(std::uint32_t /*child*/) {}
  static const TrianglePack* keep(const TrianglePack& leaf) {
    static thread_local TrianglePack kept;
    return &(kept = leaf);
  }

 private:
  TriangleBvh::Node node_;
  TrianglePack leaf_;
  const TriangleBvh& bvh_;
};

/// The walk down a TriangleBvh, written once for both sets of kernels.
template <class Kernels>
class MeshTraversal {
 public:
  static Found run(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces = Faces::Both) {
    return mesh.bvh().heightfield() ? runOn<HeightfieldNodes>(mesh, search, sweep, faces)
                                    : runOn<StoredNodes>(mesh, search, sweep, faces);
  }

  template <class Nodes>
  static Found runOn(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces) {
    const QuerySpace space = mesh.spaceAt(sweep.start);
    const Mat3& toLocal = mesh.toLocal();
    const Vec3 start = space.linear ? toLocal * space.start : space.start;
    const Vec3 direction = space.linear ? toLocal * sweep.direction : sweep.direction;
    // Adding minus zero changes no number, so the compiler leaves it out.
    const double radius = search == Search::Ray ? -0.0 : sweep.radius * mesh.localStretch();
    const Vec3 extent =
        search == Search::Box ? Mat3(abs(toLocal[0]), abs(toLocal[1]), abs(toLocal[2])) * sweep.extent : Vec3(radius);
    const double padding = kFloatError * (largest(abs(start) + extent) + mesh.bvh().reach());
    Nodes nodes{mesh.bvh()};
    const double travel = search == Search::Nearest ? 0 : std::min(sweep.length, 1e30);
    const Walk<Nodes> walk{nodes, nodes.rootFor(start, direction * travel, extent + padding),
                           faces == Faces::Front ? &direction : nullptr};

    if (search == Search::Nearest) {
      return nearestFirst(
          walk, square(sweep.radius),
          [&](double squared) { return roundedUp(square(std::sqrt(squared) * mesh.localStretch() + padding)); },
          [point = Vec3f(start)](const BoxPack& boxes, float limit, PerLane<float>& out) {
            return Kernels::boxesNear(boxes, point, limit, out);
          },
          [&](const TrianglePack& leaf, const auto& sift, double limit, PerLane<double>& out) {
            return Kernels::distanceSquared(leaf, sift(), space, limit, out);
          });
    }

    const BoxProbe probe(start, direction, extent + padding);
    const auto along = [&](const BoxPack& boxes, float limit, PerLane<float>& out) {
      return Kernels::boxesAlong(boxes, probe, limit, out);
    };
    const auto boxLimit = [](double distance) { return static_cast<float>(distance * (1 + kFloatError)); };
    if (search == Search::Ray) {
      const RayShear ray(direction);
      const RoughRay rough{ray.turned(start), static_cast<float>(ray.xPerZ), static_cast<float>(ray.yPerZ),
                           static_cast<float>(2 * padding)};
      return nearestFirst(walk, sweep.length, boxLimit, along,
                          [&](const TrianglePack& leaf, const auto& /*sift*/, double limit, PerLane<double>& out) {
                            return Kernels::castRay(leaf, start, ray, rough, limit, out);
                          });
    }
    if (search == Search::Box) {
      return nearestFirst(walk, sweep.length, boxLimit, along,
                          [&](const TrianglePack& leaf, const auto& sift, double limit, PerLane<double>& out) {
                            return Kernels::sweepBox(leaf, sift(), space, sweep.direction, sweep.extent, limit, out);
                          });
    }
    return nearestFirst(
        walk, sweep.length, boxLimit,
        [&, padded = roundedUp(radius + 2 * padding)](const BoxPack& boxes, float limit, PerLane<float>& out) {
          return Kernels::boxesAlongSphere(boxes, probe, padded, limit, out);
        },
        [&](const TrianglePack& leaf, const auto& sift, double limit, PerLane<double>& out) {
          return Kernels::sweepSphere(leaf, sift(), space, sweep.direction, sweep.radius, limit, out);
        },
        [&](const TrianglePack& leaf, const auto& sift) {
          PerLane<double> squared;
          const double limit = square(sweep.radius);
          return search == Search::SphereIfClear && Kernels::distanceSquared(leaf, sift(), space, limit, squared) != 0;
        });
  }

  static Found sweepBoxOver(std::span<const TrianglePack> packs, const QuerySpace& space, const Sweep& box) {
    Found best{std::min(box.length, 1e30)};
    for (const TrianglePack& pack : packs) {
      PerLane<double> distances;
      const LaneMask lanes =
          Kernels::sweepBox(pack, kAllLanes, space, box.direction, box.extent, best.measure, distances);
      keepBest<StoredNodes>(nullptr, best, pack, lanes, distances);
    }
    return best;
  }

 private:
  /// Several times what a few float operations can lose, as a share of their largest operand.
  static constexpr double kFloatError = 5e-7;

  /// A child, under the bits of its measure. Floats that are not negative are in the same order as their bits.
  using Waiting = std::uint64_t;

  template <class Nodes>
  struct Walk {
    Nodes& nodes;
    std::uint32_t root;
    const Vec3* motion;  ///< In the mesh's coordinates. Null unless the backs of triangles are passed through.
  };

  /// The test is in the mesh's own coordinates, so a mirrored mesh keeps its outside, as it does in the engines.
  static bool facesAway(const TrianglePack& leaf, std::size_t lane, const Vec3& motion) {
    const Vec3 corner = leaf.corner(0, lane);
    return dot(cross(leaf.corner(1, lane) - corner, leaf.corner(2, lane) - corner), motion) > 0;
  }

  static void order(Waiting& nearer, Waiting& further) {
    const Waiting swap = (nearer ^ further) & -static_cast<Waiting>(further < nearer);
    nearer ^= swap;
    further ^= swap;
  }

  static float roundedUp(double value) { return static_cast<float>(std::min(value * (1 + kFloatError), 1e30)); }

  template <class Nodes>
  static void keepBest(const Vec3* motion, Found& best, const TrianglePack& leaf, LaneMask lanes,
                       const PerLane<double>& measures) {
    for (lanes &= leaf.usedLanes(); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (motion && facesAway(leaf, lane, *motion)) continue;
      const bool tied = measures[lane] == best.measure;
      if (measures[lane] < best.measure || (tied && (!best || leaf.indices[lane] < best.index())))
        best = {measures[lane], Nodes::keep(leaf), lane};
    }
  }

  /// The lanes that are worth the exact test.
  template <class TestBoxes>
  static LaneMask sifted(const TrianglePack& leaf, const TestBoxes& testBoxes, float cutOff) {
    if constexpr (Kernels::kSifts) {
      PerLane<float> measures;
      return testBoxes(boxesRound(leaf), cutOff, measures) & leaf.usedLanes();
    }
    return kAllLanes;
  }

  /// The nearest child so far is in hand. Each other sinks to its place on the stack with no branch on its measure.
  template <class Nodes, class Stack>
  static HWY_INLINE Waiting stackAllButNearest(const Walk<Nodes>& walk, const TriangleBvh::Node& node, LaneMask lanes,
                                               const PerLane<float>& measures, Stack& stack, std::size_t& size) {
    const auto take = [&] {
      const int lane = std::countr_zero(lanes);
      walk.nodes.prefetch(node.children[lane]);
      return Waiting{std::bit_cast<std::uint32_t>(std::abs(measures[lane]))} << 32 | node.children[lane];
    };
    Waiting nearest = take();
    for (const std::size_t bottom = size; (lanes &= lanes - 1) != 0;) {
      Waiting further = take();
      for (std::size_t slot = bottom; slot < size; ++slot) order(further, stack[slot]);
      order(nearest, further);
      stack[size++] = further;
    }
    return nearest;
  }

  /// Visits the nearest child first, and drops every box that lies beyond the best triangle so far. `touches`, if
  /// given, is asked about the leaves whose boxes the search starts in, and can end it. Both it and `testLeaf` are
  /// handed a function that sifts the leaf's lanes, which a ray has no use for.
  template <class Nodes, class BoxLimit, class TestBoxes, class TestLeaf, class Touches = std::nullptr_t>
  static Found nearestFirst(const Walk<Nodes>& walk, double limit, const BoxLimit& boxLimit, const TestBoxes& testBoxes,
                            const TestLeaf& testLeaf, const Touches& touches = nullptr) {
    Found best{std::min(limit, 1e30)};
    float cutOff = boxLimit(best.measure);
    std::array<Waiting, TriangleBvh::kMaxDepth * kPackWidth> stack;
    std::size_t size = 0;
    for (Waiting next = walk.root;;) {
      const auto child = static_cast<std::uint32_t>(next);
      if ((child & TriangleBvh::kLeaf) != 0) {
        PerLane<double> measures;
        const TrianglePack& leaf = walk.nodes.leaf(child);
        if constexpr (!std::is_null_pointer_v<Touches>) {
          if (next == child && touches(leaf, [&] { return sifted(leaf, testBoxes, 0); })) return Found::touching();
        }
        if (const LaneMask lanes = testLeaf(
                leaf, [&] { return sifted(leaf, testBoxes, cutOff); }, best.measure, measures);
            lanes != 0) {
          keepBest<Nodes>(walk.motion, best, leaf, lanes, measures);
          cutOff = boxLimit(best.measure);
        }
      } else {
        const TriangleBvh::Node& node = walk.nodes.node(child);
        PerLane<float> measures;
        if (const LaneMask lanes = testBoxes(node.boxes, cutOff, measures) & node.used; lanes != 0) {
          next = stackAllButNearest(walk, node, lanes, measures, stack, size);
          continue;
        }
      }
      while (size > 0 && stack[size - 1] >> 32 > std::bit_cast<std::uint32_t>(cutOff)) --size;
      if (size == 0) return best;
      next = stack[--size];
    }
  }
};

}  // namespace conifer
