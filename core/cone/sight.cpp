#include "cone/sight.h"

#include "cone/world_host.h"
#include "runtime/cone/finder.h"

namespace conifer {

Filter sightFilter(const ConeQuery& query, ActorId target) {
  return {.ignored = {query.self, target},
          .complex = query.cone.traceComplex,
          .obeysExtentFlags = false,
          .followsEngine = true};
}

bool isOccluded(const World& world, const ConeQuery& query, const Body& body, const Vec3& point) {
  const ConeTarget target{&body};
  WorldHost host(world, query, std::span(&target, 1));
  const runtime::cones::Volume volume = toRuntime(query.volume);
  return runtime::cones::Finder(volume, nullptr, host).hidden({}, toRuntime(point));
}

std::optional<Vec3> visiblePointOf(const World& world, const ConeQuery& query, const ConeTarget& target) {
  WorldHost host(world, query, std::span(&target, 1));
  const runtime::cones::Volume volume = toRuntime(query.volume);
  return fromRuntime(runtime::cones::Finder(volume, nullptr, host).visibleInFan(host.targetAt(0)));
}

}  // namespace conifer
