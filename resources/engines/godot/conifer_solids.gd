# One convex solid, and the geometry that Conifer's cones do on it, for Godot 3 or 4. It follows core/runtime/solid, with
# tolerances for Godot's 32-bit vectors. Conifer writes this file again at each export.

enum { ROUND, BOX, CYLINDER, HULL }

const HAIR = 0.00002

var form = ROUND
var centre = Vector3.ZERO
# Its own axes, each of unit length. A capsule or a cylinder lies along y.
var axes = Basis()
# A box's half sizes; a cylinder's radius and half height; or in y, half the length of a capsule's line.
var half = Vector3.ZERO
# A sphere's or a capsule's radius.
var margin = 0.0
# A hull's, in the same space as the centre.
var corners = []


# The point of the solid, less its margin, that lies furthest along a direction.
func support(direction):
	if form == HULL:
		var best = corners[0]
		for corner in corners:
			if (corner - best).dot(direction) > 0:
				best = corner
		return best
	var local = axes.transposed() * direction
	var point = Vector3(0, half.y if local.y >= 0 else -half.y, 0)
	if form == BOX:
		point.x = half.x if local.x >= 0 else -half.x
		point.z = half.z if local.z >= 0 else -half.z
	elif form == CYLINDER:
		point += Vector3(local.x, 0, local.z).normalized() * half.x
	return centre + axes * point


func bounds():
	var box = AABB(support(Vector3.UP), Vector3.ZERO)
	for direction in [Vector3.DOWN, Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		box = box.expand(support(direction))
	return box.grow(margin)


# For a point inside, that point.
func closest(point):
	var core = _core_point(point)
	var apart = point.distance_to(core)
	return point if apart <= margin + HAIR else core + (point - core) * (margin / apart)


# From outside or inside.
func nearest_surface(point):
	var core = _core_point(point)
	if point.distance_to(core) > HAIR:
		return core + (point - core).normalized() * margin
	var local = axes.transposed() * (point - centre)
	var outward = Vector3(local.x, 0, local.z).normalized() if abs(local.x) + abs(local.z) > HAIR else Vector3.RIGHT
	var normals = [axes * outward]
	if form == CYLINDER:
		normals += [axes.y, -axes.y]
	elif form != ROUND:
		normals = [axes.x, -axes.x, axes.y, -axes.y, axes.z, -axes.z] + _face_normals()
	var exit = Vector3.ZERO
	var least = INF
	for normal in normals:
		var depth = (support(normal) - point).dot(normal) + margin
		if depth < least:
			least = depth
			exit = normal * depth
	return point + exit


# Where a sphere, or a cube square to the axes, first touches the solid: null, or [distance travelled, point]. Nothing
# can touch before it crosses the plane that separates the two, so it goes that far and looks again.
func first_contact(start, direction, reach, size, is_box):
	var travelled = 0.0
	for step in range(64):
		var at = start + direction * travelled
		var pair = _nearest_pair(at, size) if is_box else [at, _core_point(at)]
		var away = pair[0] - pair[1]
		var gap = away.length() - margin - (0.0 if is_box else size)
		if gap <= 2 * HAIR and step == 0:
			return [0.0, nearest_surface(start)]
		if gap <= 10 * HAIR:
			return [travelled, pair[1] + away.normalized() * margin]
		var closing = -away.normalized().dot(direction)
		if closing <= 0 or travelled + gap / closing > reach:
			return null
		travelled += (gap - 5 * HAIR) / closing
	return null


# In degrees, from the line that leaves the apex along the unit vector axis.
func least_angle(apex, axis):
	var way = way_to_least_angle(apex, axis)
	return 0.0 if way == null else way.angle_to(axis) * 180 / PI


# From the apex to the point that has that angle; or null if the line meets the solid.
func way_to_least_angle(apex, axis):
	var way = closest(apex) - apex
	if way == Vector3.ZERO:
		return null
	var low = 0.0
	var high = 1 / way.length()
	for _halving in range(40):
		var middle = (low + high) / 2
		var on_axis = apex + axis / middle
		var point = closest(on_axis)
		if point == on_axis:
			return null
		if (point - apex).angle_to(axis) < way.angle_to(axis):
			way = point - apex
		if (on_axis - point).dot(point - apex) > 0:
			low = middle
		else:
			high = middle
		if high - low < high / 16384:
			break
	return way


# The point nearest the origin that is in both the solid and a convex region, or null. region.wall_facing(point) gives
# the Plane that leaves a point furthest outside. Each round adds the wall that most shuts out the best point so far.
func nearest_common(region):
	var point = closest(Vector3.ZERO)
	var wall = region.wall_facing(point)
	if wall.distance_to(point) <= 0:
		return point
	if wall.distance_to(support(-wall.normal)) > margin + HAIR:
		return null
	var walls = []
	point = Vector3.ZERO
	for _cut in range(64):
		wall = region.wall_facing(point)
		var away = point - closest(point)
		if away.length() > max(wall.distance_to(point), 0):
			var normal = (point - _core_point(point)).normalized()
			wall = Plane(normal, normal.dot(point) - away.length())
		if wall.distance_to(point) <= HAIR * (10 + point.length() / 5):
			break
		point = _nearest_on_wall(wall, walls)
		if point == null:
			return null
		walls.push_front(wall)
	return point


# Seidel's method: a wall that shuts out the best point so far must itself hold the next.
func _nearest_on_wall(newest, walls):
	var foot = newest.normal * newest.d
	var point = foot
	for index in range(walls.size()):
		var wall = walls[index]
		if wall.distance_to(point) <= 2 * HAIR:
			continue
		var line = newest.normal.cross(wall.normal)
		var sine = line.length()
		if sine < 0.00001:
			return null
		line /= sine
		var start = foot - line.cross(newest.normal) * (wall.distance_to(foot) / sine)
		var low = -INF
		var high = INF
		for passed in range(index):
			var room = HAIR - walls[passed].distance_to(start)
			var slope = walls[passed].normal.dot(line)
			if slope > 0:
				high = min(high, room / slope)
			elif slope < 0:
				low = max(low, room / slope)
			elif room < 0:
				return null
		if low > high:
			return null
		point = start + line * clamp(0.0, low, high)
	return point


func _core_point(point):
	if form == HULL:
		return _nearest_pair(point, 0.0)[1]
	var local = axes.transposed() * (point - centre)
	var across = Vector3(local.x, 0, local.z)
	if form == BOX:
		across = Vector3(clamp(local.x, -half.x, half.x), 0, clamp(local.z, -half.z, half.z))
	elif across.length() > half.x:
		across = across.normalized() * half.x
	return centre + axes * (across + Vector3(0, clamp(local.y, -half.y, half.y), 0))


# A hull's faces are among the planes through three of its corners. A large hull makes do with its axes.
func _face_normals():
	var normals = []
	var count = corners.size() if corners.size() <= 16 else 0
	for i in range(count):
		for j in range(i):
			for k in range(j):
				var area = (corners[j] - corners[i]).cross(corners[k] - corners[i])
				if area.length() > HAIR:
					normals += [area.normalized(), -area.normalized()]
	return normals


# The nearest points of a cube of that half size and of the solid's core, by Gilbert, Johnson and Keerthi's search. A
# corner is a point of their difference and the point of the solid that made it. A simplex is its corners and, last, the
# like for its point nearest the origin.
func _nearest_pair(at, size):
	var first = _corner(at, size, at - centre)
	var simplex = [first, first]
	for _step in range(48):
		var way = simplex.back()[0]
		if way.length() <= HAIR:
			break
		var added = _corner(at, size, way)
		if (way - added[0]).dot(way.normalized()) <= HAIR / 4:
			break
		var next = _extended(simplex, added)
		if next.back()[0].length_squared() >= way.length_squared():
			break
		simplex = next
	return [simplex.back()[0] + simplex.back()[1], simplex.back()[1]]


func _corner(at, size, direction):
	var own = support(direction)
	return [at - direction.sign() * size - own, own]


func _extended(simplex, added):
	if simplex.size() == 2:
		return _edge(simplex[0], added)
	if simplex.size() == 3:
		return _face(simplex[0], simplex[1], added)
	var a = simplex[0][0]
	var b = simplex[1][0]
	var c = simplex[2][0]
	var d = added[0]
	var volumes = [b.dot(c.cross(d)), a.dot(d.cross(c)), a.dot(b.cross(d)), a.dot(c.cross(b))]
	if volumes.min() > 0 or volumes.max() < 0:
		return [added, [Vector3.ZERO, simplex[3][1]]]
	var best = _nearer(_face(simplex[0], simplex[1], added), _face(simplex[1], simplex[2], added))
	return _nearer(best, _face(simplex[2], simplex[0], added))


func _nearer(a, b):
	return b if b.back()[0].length_squared() < a.back()[0].length_squared() else a


func _edge(a, b):
	var edge = b[0] - a[0]
	var share = -a[0].dot(edge) / max(edge.length_squared(), 1e-20)
	if share <= 0:
		return [a, a]
	if share >= 1:
		return [b, b]
	return [a, b, [edge.cross(a[0].cross(edge)) / edge.length_squared(), a[1] + (b[1] - a[1]) * share]]


func _face(a, b, c):
	var ab = b[0] - a[0]
	var ac = c[0] - a[0]
	var normal = ab.cross(ac)
	var area = normal.length_squared()
	if area > 1e-10 * ab.length_squared() * ac.length_squared():
		var v = ac.cross(a[0]).dot(normal) / area
		var w = a[0].cross(ab).dot(normal) / area
		if v >= 0 and w >= 0 and v + w <= 1:
			return [a, b, c, [normal * (normal.dot(a[0]) / area), a[1] + (b[1] - a[1]) * v + (c[1] - a[1]) * w]]
	return _nearer(_nearer(_edge(a, b), _edge(b, c)), _edge(c, a))
