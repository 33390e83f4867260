// Draws the map, cell by cell.
// Its size is in Scenario.txt.

func InitializeMap(proplist map)
{
	// Water up to a level.
	Draw("^$Water", {
		Algo = MAPALGO_Rect,
		Y = map.Hgt * 42 / 100,
		Wdt = map.Wdt, Hgt = map.Hgt
	});

	// Hills: a rectangle, shaken.
	Draw("$Earth", Shaken(20, {
		Algo = MAPALGO_Rect,
		X = -map.Wdt, Wdt = 3 * map.Wdt,
		Y = map.Hgt * 42 / 100,
		Hgt = map.Hgt
	}));

	DrawSpots("$Rock", 20, 10);
	DrawSpots("$Tunnel", 6, 8);
	DrawSpots("$Gold", 2, 4);
	return true;
}

// Turns `percent` of the deeper ground
// into spots about `size` cells wide.
func DrawSpots(material, percent, size)
{
	var spots = Shaken(size, {
		Algo = MAPALGO_RndChecker,
		Ratio = percent,
		Wdt = size, Hgt = size / 2
	});
	var top = this.Hgt * 55 / 100;
	Draw(material, {
		Algo = MAPALGO_And,
		Op = [Duplicate("$Earth"), spots]
	}, [0, top, this.Wdt, this.Hgt - top]);
}

func Shaken(amount, shape)
{
	return {
		Algo = MAPALGO_Turbulence,
		Amplitude = amount, Scale = amount,
		Op = shape
	};
}
