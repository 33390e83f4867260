/* Carries out the steps of an Erdwerk scene. The function Steps is added at the end. */

local Name = "Scene";
local Visibility = VIS_None;

// What the weather is held at, if anything.
local temperature, wind;
// Any material that can be dug, and where the last dig is still to yield its objects.
local diggable, dug_at;

// The game calls this on loading, so the scenario's own script need not change.
func Definition()
{
	AddEffect("Frame", nil, 1, 1, nil, ErdwerkScene);
}

func FxFrameTimer(target, effect)
{
	if (!effect.scene) effect.scene = CreateObject(ErdwerkScene);
	effect.scene->EachFrame();
	return FX_OK;
}

func Initialize()
{
	SetPosition(0, 0);
	for (var material = 0; MaterialName(material); material++)
		if (GetMaterialVal("DigFree", "Material", material))
			diggable = MaterialName(material);
}

// Timers run before the landscape moves, so one frame less has been played than is counted.
func EachFrame()
{
	Steps(FrameCounter() - 1);
	if (temperature != nil) SetTemperature(temperature);
	if (wind != nil) SetWind(wind);
	if (dug_at && FrameCounter() % 5 == 0)
	{
		DigFreeRect(dug_at[0], dug_at[1], 0, 0);
		dug_at = nil;
	}
}

func DigBox(int x, int y, int width, int height)
{
	DigFreeRect(x, y, width, height);
	dug_at = [x + width / 2, y + height];
}

func DigDisc(int x, int y, int radius)
{
	DigFree(x, y, radius);
	dug_at = [x, y + radius];
}

// A material of nil is sky.
func DrawBox(string material, bool keeps_background, int x, int y, int width, int height)
{
	var right = Min(x + width, LandscapeWidth()), bottom = Min(y + height, LandscapeHeight());
	x = Max(x, 0);
	y = Max(y, 0);
	if (x >= right || y >= bottom) return;
	if (keeps_background)
		for (var row = y; row < bottom; row++) PaintRow(material, x, right, row);
	else
		Cover(material, nil, x, y, right, bottom);
	for (var row = y; row < bottom; row++)
		for (var column in [x - 1, x, right - 1, right]) Wake(column, row);
	for (var column = x; column < right; column++)
		for (var row in [y - 1, bottom - 1]) Wake(column, row);
}

func DrawDisc(string material, bool keeps_background, int x, int y, int radius)
{
	for (var row = Max(y - radius, 0); row <= Min(y + radius, LandscapeHeight() - 1); row++)
	{
		var reach = Sqrt(radius * radius - (row - y) * (row - y));
		DrawBox(material, keeps_background, x - reach, row, 2 * reach + 1, 1);
	}
}

func PaintRow(string material, int left, int right, int y)
{
	while (left < right)
	{
		var behind = Behind(left, y), end = left + 1;
		while (end < right && Behind(end, y) == behind) end++;
		Cover(material, behind, left, y, end, y + 1);
		left = end;
	}
}

func Behind(int x, int y)
{
	var material = GetBackMaterial(x, y);
	if (material >= 0) return Format("%s-%s", MaterialName(material), GetBackTexture(x, y));
}

// The game cannot draw sky, so something is drawn and dug away. Nobody digs, so nothing is yielded.
func Cover(string material, string behind, int left, int top, int right, int bottom)
{
	DrawMaterialQuad(material ?? diggable, left, top, right, top, right, bottom, left, bottom, behind ?? DMQ_Sky);
	if (!material) Global->DigFreeRect(left, top, right - left, bottom - top, true, true);
}

// Drawing wakes nothing, but what a dig uncovers starts to flow. So the pixel is hidden and dug up.
func Wake(int x, int y)
{
	var material = GetMaterial(x, y);
	if (!diggable || material < 0 || !GetMaterialVal("Instable", "Material", material)) return;
	var look = Format("%s-%s", MaterialName(material), GetTexture(x, y)), behind = Behind(x, y);
	Cover(diggable, look, x, y, x + 1, y + 1);
	Global->DigFreeRect(x, y, 1, 1, true);
	Cover(look, behind, x, y, x + 1, y + 1);
}
