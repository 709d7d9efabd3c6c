# One trace of a cone, by any method, for Godot 3 or 4. It follows core/runtime/cone. All points are in the cone's own
# frame. Conifer writes this file again at each export.
#
# The host has gather(region), blocks(point, target) and sweep(target, start, direction, reach, size, is_box). A target
# has actor, id, name, priority, bounds and solid, which is null for a mesh.

const Reach = preload("conifer_reach.gd")

# Shares of a target's half width and half height: its top, its sides, its middle, its foot and its corners.
const SPREAD = [
	Vector2(0, 1), Vector2(-1, 0), Vector2(1, 0), Vector2(0, 0), Vector2(0, -1),
	Vector2(-1, 1), Vector2(1, 1), Vector2(-1, -1), Vector2(1, -1)
]

# The accepted hits, each with target, point, distance, angle, slice and score. The pick comes first.
var hits = []

var _cone
var _host
var _reach
var _targets


# held is the id of the actor that the cone held at the step before.
func _init(cone, host, held):
	_cone = cone
	_host = host
	_reach = Reach.new(cone)
	var whole = _reach.bounds_to(cone.length)
	if cone.method == "slices":
		var radius = cone.length * _reach.slope if cone.slices > 1 else 0.0
		_targets = host.gather(AABB(Vector3(0, 0, -cone.length), Vector3(0, 0, cone.length)).grow(radius))
		_sweep_slices()
	elif cone.method == "hull" or cone.method == "exact":
		_targets = host.gather(whole)
		_overlap()
	else:
		_targets = host.gather(whole.grow(cone.length * _reach.slope / cone.grid))
		_sweep_grid()
	if cone.pick == "score":
		_rank(held)


func _done():
	return _cone.pick == "first" and hits.size() > 0


func _sweep_slices():
	var count = max(_cone.slices, 1)
	var step = _cone.length / count
	for slice in range(count):
		var touches = []
		var start = Vector3.FORWARD * (slice * step)
		_touch(touches, start, Vector3.FORWARD * step, (slice + 1) * step * _reach.slope if count > 1 else 0.0, false)
		_judge(touches, slice, start)
		if _done():
			return


func _sweep_grid():
	var step = _cone.length / _cone.segments
	for segment in range(_cone.segments):
		var touches = []
		var size = (segment + 1) * step * _reach.slope / _cone.grid
		for row in range(1 - _cone.grid, _cone.grid, 2):
			for column in range(1 - _cone.grid, _cone.grid, 2):
				if row * row + column * column <= _cone.grid * _cone.grid:
					var line = Vector3(column, row, 0) * (_reach.slope / _cone.grid) + Vector3.FORWARD
					_touch(touches, line * (segment * step), line * step, size, _cone.method == "grid_boxes")
		_judge(touches, segment, Vector3.ZERO)
		if _done():
			return


func _touch(touches, start, motion, size, is_box):
	for target in _targets:
		if target.has("accepted") or not target.bounds.grow(size + 0.001).intersects_segment(start, start + motion):
			continue
		var contact = _contact(target, start, motion, size, is_box)
		if contact != null:
			touches.append([target, contact[1] if size > 0 else start + motion.normalized() * contact[0]])


func _contact(target, start, motion, size, is_box):
	if target.solid == null:
		return _host.sweep(target, start, motion.normalized(), motion.length(), size, is_box)
	return target.solid.first_contact(start, motion.normalized(), motion.length(), size, is_box)


func _overlap():
	var touches = []
	for target in _targets:
		var point = _nearest_inside(target)
		if point != null:
			touches.append([target, point])
	_judge(touches, 0, Vector3.ZERO)


func _nearest_inside(target):
	return _search_by_rays(target, false) if target.solid == null else target.solid.nearest_common(_reach)


func _judge(touches, slice, origin):
	var ranked = []
	for touch in touches:
		_insert(ranked, [touch[1].distance_to(origin), touch[0].name], touch)
	for entry in ranked:
		var target = entry[1][0]
		var point = entry[1][1]
		# A partly hidden target of the exact cone may be seen further off than the next one is.
		if _done() and (_cone.method != "exact" or point.length() >= hits[0].distance):
			return
		if target.has("accepted"):
			continue
		if not _within(point) and _cone.retest_nearest and _tests_angle() and target.solid != null:
			for _retest in range(2):
				point = target.solid.closest(Vector3(0, 0, clamp(point.z, -_cone.length, 0)))
		point = _seen(target, point) if _within(point) else null
		if point == null or (_done() and point.length() >= hits[0].distance):
			continue
		target["accepted"] = true
		if _done():
			hits.clear()
		hits.append({
			"target": target, "point": point, "distance": point.length(), "angle": _angle(point), "slice": slice, "score": 0.0
		})


# Keeps [key, value] pairs in the order of their keys, which are lists. Godot 3 and 4 have no sort in common for this.
func _insert(ranked, key, value):
	var index = ranked.size()
	while index > 0 and _before(key, ranked[index - 1][0]):
		index -= 1
	ranked.insert(index, [key, value])


func _before(a, b):
	for index in range(a.size()):
		if a[index] != b[index]:
			return a[index] < b[index]
	return false


func _angle(point):
	return Vector3.FORWARD.angle_to(point) * 180 / PI if point != Vector3.ZERO else 0.0


func _tests_angle():
	return _cone.method == "slices" and _cone.slices > 1


func _within(point):
	if _tests_angle() and _angle(point) > _cone.angle / 2:
		return false
	return not _cone.clamp_to_range or _cone.method in ["hull", "exact"] or -point.z <= _cone.length + 0.0001


# The point itself, or another of the target that is not hidden, or null.
func _seen(target, point):
	if not _cone.line_of_sight or not _host.blocks(point, target):
		return point
	if target.has("searched"):
		return null
	target["searched"] = true
	if _cone.sight_points > 1 or _cone.method != "exact":
		return _seen_among_spread(target, _cone.sight_points - 1)
	# A score does not depend on which point is seen, so a few are tried before the fan that finds the nearest.
	var seen = _seen_among_spread(target, 5) if _cone.pick == "score" else null
	if seen == null and _cone.pick == "score":
		seen = _seen_at_least_angle(target)
	return _seen_in_fan(target) if seen == null else seen


# Of a sphere or a capsule, the point that gives it its least angle.
func _seen_at_least_angle(target):
	var solid = target.solid
	if solid == null or solid.form != solid.ROUND:
		return null
	var point = solid.way_to_least_angle(Vector3.ZERO, Vector3.FORWARD)
	if point == null:
		point = _cast(target, Vector3.FORWARD * _cone.length)
	return null if point == null or -point.z > _cone.length or _host.blocks(point, target) else point


func _seen_among_spread(target, count):
	var solid = target.solid
	var region = _reach.bounds_to(-target.bounds.position.z)
	if count == 0 or not target.bounds.intersects(region):
		return null
	var part = target.bounds.intersection(region)
	var middle = part.position + part.size / 2
	var anchor = Vector3(0, 0, middle.z) if solid == null else solid.closest(Vector3(0, 0, middle.z))
	if solid != null and not _reach.holds(anchor):
		anchor = solid.nearest_common(_reach)
	for index in range(count if anchor != null else 0):
		var share = Vector2(fmod(index * 0.7548776662466927, 1), fmod(index * 0.5698402909980532, 1)) * 2 - Vector2(1, 1)
		if index < SPREAD.size():
			share = SPREAD[index]
		var point = middle + Vector3(share.x, share.y, 0) * part.size * 0.475
		point = _brought_within(anchor, point if solid == null else solid.closest(point))
		if point.z >= 0:
			continue
		var surface = _cast(target, _reach.line_at(Vector2(point.x, point.y) / -point.z) if solid == null else point)
		if surface == null and solid != null:
			surface = point
		if surface != null and not _host.blocks(surface, target):
			return surface
	return null


func _brought_within(inside, point):
	if _reach.holds(point):
		return point
	for _halving in range(12):
		var middle = (inside + point) / 2
		if _reach.holds(middle):
			inside = middle
		else:
			point = middle
	return inside


func _seen_in_fan(target):
	var span = _span(target)
	var best = null
	for row in range(24):
		for column in range(24):
			var angles = span.position + span.size * Vector2(column + 0.5, row + 0.5) / 24
			var slopes = Vector2(tan(angles.x), tan(angles.y))
			var point = _cast(target, _reach.line_at(slopes)) if slopes.length() <= _reach.slope else null
			if point != null and (best == null or point.length() < best.length()) and not _host.blocks(point, target):
				best = point
	return best


func _cast(target, line):
	var contact = _contact(target, Vector3.ZERO, line, 0.0, false) if line != Vector3.ZERO else null
	return null if contact == null else line.normalized() * contact[0]


# The angles to the right and up between which the cone and the target are both seen from the apex.
func _span(target):
	var widest = Vector2(atan(_reach.widest.x), atan(_reach.widest.y))
	var low = widest
	var high = -widest
	for corner in range(8):
		var point = target.bounds.get_endpoint(corner)
		for axis in range(2):
			var angle = clamp(atan2(point[axis], max(-point.z, 1e-9)), -widest[axis], widest[axis])
			low[axis] = min(low[axis], angle)
			high[axis] = max(high[axis], angle)
	return Rect2(low, high - low)


# A mesh's point that is nearest the apex, or the axis: a coarse fan of rays, then ever smaller ones round the best.
func _search_by_rays(target, by_angle):
	var span = _span(target)
	var best = span.position + span.size / 2
	var stride = span.size / 8
	var found = null
	var least = INF
	for refinement in range(11):
		var centre = best
		var steps = range(-4, 5) if refinement == 0 else range(-1, 2)
		for row in steps:
			for column in steps:
				var angles = centre + stride * Vector2(column, row)
				angles = Vector2(clamp(angles.x, span.position.x, span.end.x), clamp(angles.y, span.position.y, span.end.y))
				var point = _cast(target, _reach.line_at(Vector2(tan(angles.x), tan(angles.y))))
				if point != null and (_angle(point) if by_angle else point.length()) < least:
					least = _angle(point) if by_angle else point.length()
					found = point
					best = angles
		if found == null:
			break
		stride /= 2
	return found


func _least_angle(hit):
	var target = hit.target
	if target.solid != null:
		return target.solid.least_angle(Vector3.ZERO, Vector3.FORWARD)
	if _cast(target, Vector3(0, 0, min(target.bounds.position.z, 0))) != null:
		return 0.0
	var point = _search_by_rays(target, true)
	return hit.angle if point == null else min(hit.angle, _angle(point))


func _least_distance(hit):
	var point = _nearest_inside(hit.target) if hit.target.solid == null else hit.target.solid.closest(Vector3.ZERO)
	return hit.distance if point == null else min(hit.distance, point.length())


# Leaves one hit for each actor, on its shape that scores best. Its angle and distance are the least among its shapes.
func _rank(held):
	var shapes = []
	for hit in hits:
		var parts = [0.0, 0.0]
		if _cone.angle_weight != 0:
			parts[0] = _cone.angle_weight * (1 - _least_angle(hit) / (_cone.angle / 2))
		if _cone.distance_weight != 0:
			parts[1] = _cone.distance_weight * (1 - _least_distance(hit) / _cone.length)
		_insert(shapes, [-parts[0] - parts[1], hit.distance], [hit, parts])
	var actors = {}
	for shape in shapes:
		var id = shape[1][0].target.id
		if not actors.has(id):
			actors[id] = shape[1]
		for part in range(2):
			actors[id][1][part] = max(actors[id][1][part], shape[1][1][part])
	var ranked = []
	for each in actors.values():
		var best = each[0]
		best.score = each[1][0] + each[1][1] + best.target.priority + (_cone.stickiness if best.target.id == held else 0.0)
		_insert(ranked, [-best.score, best.distance, best.target.name], best)
	hits = []
	for entry in ranked:
		hits.append(entry[1])
