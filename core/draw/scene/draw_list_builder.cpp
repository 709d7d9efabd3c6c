#include "draw/scene/draw_list_builder.h"

#include "draw/collision/probe_overlay.h"
#include "draw/cone/cone_overlay.h"
#include "draw/fire/flames.h"
#include "draw/foliage/foliage_overlay.h"
#include "draw/scene/character_drawing.h"
#include "draw/scene/guides.h"

namespace conifer {
namespace {

/// A list that has grown by doubling may be half empty, and a DrawList is kept for as long as it is shown.
template <class T>
void trim(std::vector<T>& list) {
  constexpr std::size_t kMostSpareBytes = 256 << 10;
  if ((list.capacity() - list.size()) * sizeof(T) > kMostSpareBytes) list.shrink_to_fit();
}

}  // namespace

DrawList DrawListBuilder::draw(const Frame& frame, const DrawOptions& options, const Progress& progress) {
  DrawList list{frame.time,
                frame.document().settings().wind.at(frame.time),
                options.cutHeight,
                options.shows(Overlay::Grid),
                options.shows(Overlay::Labels),
                options.throughWalls};
  list.shapes.instanced = shapes_ == Shapes::Whole;
  const OverlayContext context{frame, options, list};
  scenery_.draw(context);
  drawCharacters(context);
  structures_.draw(context);
  sight_.draw(context, progress);
  drawProbes(context);
  drawCones(context, progress);
  fire_.draw(context, progress);
  drawFoliage(context);
  drawFlames(context);
  drawGuides(context);
  trim(list.shapes.arcs);
  trim(list.shapes.solids);
  trim(list.strokes);
  trim(list.veils);
  trim(list.markers);
  return list;
}

}  // namespace conifer
