## Compares Godot's pictures with those that test_pixels.sh has had mote render.
extends "picture_test.gd"

const SIZE := 160
const TILE := 8
const BACKGROUND := Color("#405068")
## The most that any tile may differ by on average, of 255. In linear light the viewer encodes with
## a gamma of 2.2 and Godot with the sRGB curve, which part in dark colours.
const TOLERANCE := {"srgb": 4.0, "canvas": 4.0, "linear": 6.0}
## Above this the viewer tone-maps linear light.
const KNEE := 201


func test_3d() -> void:
	await compare_all("srgb" if is_compatibility else "linear")


func test_2d() -> void:
	await compare_all("canvas")


func test_a_slightly_wrong_picture_fails() -> void:
	var kind := "srgb" if is_compatibility else "linear"
	var faint := add_case(kind, "facings")
	faint.get_child(-1).set("tint", Color(1, 1, 1, 0.85))
	var moved := add_case(kind, "facings")
	moved.get_camera_3d().h_offset = 0.0125 # half a pixel
	await drawn()
	for viewport: SubViewport in [faint, moved]:
		var gap := worst_tile(difference(kind, wanted(kind, "facings"), picture_of(viewport)))
		check(gap > TOLERANCE[kind], "a wrong picture is off by more than %.1f" % gap)
	clear()


func add_case(kind: String, title: String) -> SubViewport:
	var viewport := (
		add_canvas(SIZE, BACKGROUND)
		if kind == "canvas"
		else add_space(SIZE, BACKGROUND, Vector3(1.2, 2, 5))
	)
	add_effect(viewport, "res://tests/godot/pictures/cases/%s.json" % title)
	return viewport


func wanted(kind: String, title: String) -> Image:
	var image := Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes("res://wanted/%s/%s.png" % [kind, title]))
	image.convert(Image.FORMAT_RGB8)
	return image


func compare_all(kind: String) -> void:
	var viewports: Dictionary[String, SubViewport] = {}
	for file in DirAccess.get_files_at("res://wanted/" + kind):
		if file.get_extension() == "png":
			viewports[file.get_basename()] = add_case(kind, file.get_basename())
	check(viewports.size() > 5, "there are pictures to compare")
	await drawn()
	var sheet := Image.create_empty(SIZE * viewports.size(), SIZE * 3, false, Image.FORMAT_RGB8)
	var column := 0
	for title in viewports:
		var images: Array[Image] = [wanted(kind, title), picture_of(viewports[title])]
		images.append(difference(kind, images[0], images[1]))
		var gap := worst_tile(images[2])
		print("%s %s differs by %.1f" % [kind, title, gap])
		check(gap <= TOLERANCE[kind], "%s %s is as mote draws it" % [kind, title])
		for row in 3:
			sheet.blit_rect(images[row], Rect2i(0, 0, SIZE, SIZE), Vector2i(column, row) * SIZE)
		column += 1
	sheet.save_png("res://%s_%s.png" % [RenderingServer.get_current_rendering_method(), kind])
	clear()


func difference(kind: String, first: Image, second: Image) -> Image:
	var a := first.get_data()
	var b := second.get_data()
	var top := KNEE if kind == "linear" else 255
	for i in a.size():
		a[i] = absi(mini(a[i], top) - mini(b[i], top))
	return Image.create_from_data(SIZE, SIZE, false, Image.FORMAT_RGB8, a)


## The greatest mean of one channel in one tile.
func worst_tile(gaps: Image) -> float:
	var means: Image = gaps.duplicate()
	means.convert(Image.FORMAT_RGBF)
	while means.get_width() * TILE > SIZE:
		means.shrink_x2()
	return 255 * Array(means.get_data().to_float32_array()).max()
