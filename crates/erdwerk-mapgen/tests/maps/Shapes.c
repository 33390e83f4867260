// Every algorithm and every method of a layer. `CHANCE` is defined by the test.

func InitializeMap(proplist map)
{
	Resize(161, 123);
	var seed = 4711 * !CHANCE;
	Draw("Earth", {Algo = MAPALGO_Rect, X = -5, Y = 30, Wdt = 500, Hgt = 500});
	Draw("^Rock", {Algo = MAPALGO_Ellipsis, X = 20, Y = 30, Wdt = 17, Hgt = -9});
	Draw("Gold:Rock", {Algo = MAPALGO_Polygon, X = [40, 75, 50, 70], Y = [5, 20, 50, 3], Wdt = 2});
	Draw("Coal", {Algo = MAPALGO_Polygon, X = [80, 100, 85], Y = [5, 9, 40], Empty = true, Open = true});
	Draw("Granite", {Algo = MAPALGO_Lines, X = -2, Y = 3, OffX = 7, Distance = 11}, [100, 0, 30, 40]);
	var checker = {Algo = MAPALGO_RndChecker, Seed = seed, Wdt = 3, Hgt = 5, Ratio = 30};
	Draw("Ore", {Algo = MAPALGO_Offset, OffX = 150, OffY = 20, Op = checker}, [130, 0, 99, 40]);
	Draw("Earth-rock", new checker {FixedOffset = true}, [0, 40, 20, 20]);

	var blob = CreateLayer(nil, 24, 16);
	blob->Draw("Sand", {Algo = MAPALGO_Ellipsis, X = 12, Y = 8});
	blob->Draw("^Water", nil, [3, 3, 9, 5]);
	blob->Draw("Sky", nil, [14, 9, 4, 4]);
	Blit(At(25, 45, {Algo = MAPALGO_Layer, Layer = blob}));
	Blit(At(62, 45, {Algo = MAPALGO_Rotate, R = -37, OffX = 9, OffY = 4, Op = blob}));
	Blit(At(115, 45, {Algo = MAPALGO_Scale, X = -130, Y = 70, OffX = 2, Op = blob}));
	Blit(At(130, 45, {Algo = MAPALGO_Turbulence, Seed = seed, Amplitude = [9, 4], Scale = [5, 7], Iterations = 3, Op = blob}));
	Blit(At(0, 70, {Algo = MAPALGO_Filter, Filter = ["^Liquid", "Sky"], Op = blob}));
	Blit(At(20, 70, {Algo = MAPALGO_Xor, Op = [blob, At(6, 5, blob)]}));
	Blit(At(55, 70, {Algo = MAPALGO_Or, Op = [At(6, 5, blob), blob]}));
	Draw("Brick", At(90, 70, {Algo = MAPALGO_And, Op = [{Algo = MAPALGO_Not, Op = At(6, 5, blob)}, blob]}));
	Draw("Ruby", At(125, 72, {Algo = MAPALGO_Border, Op = blob}));
	var rough = {Algo = MAPALGO_Turbulence, Seed = seed, Op = At(10, 98, blob)};
	Draw("Ice", {Algo = MAPALGO_Border, Wdt = 1, Top = [2, -3], Left = -2, Op = rough});
	// This one sees what it has drawn so far.
	Draw("Snow", {Algo = MAPALGO_Not, Op = {Algo = MAPALGO_Filter, Filter = "Snow", Op = At(1, 2, this)}}, [50, 95, 20, 20]);

	var masks = [nil, "*", "Solid", "~Background", "&Earth", "~^Rock", "Earth-rock", ["Gold", "Transparent"], "Nothing"];
	for (var mask in masks)
		Log("%v %d %v", mask, GetPixelCount(mask, [0, 0, 100, 90]), CreateMatTexMask(mask)[GetMaterialTextureIndex("Rock")]);
	Blit(At(75, 92, Duplicate("~Earth", [20, 15, 40, 28])));
	Log("%v %v %v", Duplicate(nil, [999, 0, 5, 5]), Draw("Earth", nil, [1, 2]), Draw("Earth-nothing"));
	Log("%d %d %d", GetMaterialTextureIndex("Sky"), GetMaterialTextureIndex("Nothing"), GetDefaultBackgroundIndex("Gold") == GetMaterialTextureIndex("Tunnel"));
	Log("%v %v %d", SetPixel(150, 110, "Gold", "Sky"), SetPixel(-1, 0, 0), GetBackPixel(150, 110));
	SetPixel(151, 110, GetPixel(150, 110));
	for (var i = 0; i < 30 * CHANCE; i++)
	{
		var spot = {Algo = MAPALGO_Ellipsis, Wdt = RandomX(2, 5)};
		if (FindPosition(spot, ["Earth", "Ruby"][i % 2], nil, 1 + i))
			Draw("Firestone", spot);
	}
	Log("%d %d", GetStartupPlayerCount(), GetScenarioVal("MapHeight", "Landscape", 3));
	return true;
}

func At(int x, int y, proplist shape)
{
	return {Algo = MAPALGO_Offset, OffX = x, OffY = y, Op = shape};
}
