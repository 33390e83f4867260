func InitializeMap(proplist map)
{
	var spot = { Algo = MAPALGO_Ellipsis, Wdt = 7, Hgt = 3 };
	for (var material in ["Gold", "Water", "Granite", "Oil", "Ore"])
	{
		if (!FindPosition(spot, "Earth"))
			continue;
		var turned = { Algo = MAPALGO_Rotate, R = Random(180), OffX = spot.X, OffY = spot.Y, Op = spot };
		Draw(material, { Algo = MAPALGO_Turbulence, Amplitude = 6, Op = turned });
	}
	return true;
}
