static strikes;

// Goes through what could differ between targets: angles, roots, overflow, text, and the order of keys.
global func Strike(int x, int y, int hit_x, int hit_y, int xdir, int ydir)
{
	strikes++;
	var angle = Angle(0, 0, xdir, ydir) + ArcSin(Random(200) - 100, 100) + ArcCos(x % 50, 50);
	var speeds = { up = Cos(angle, 40), across = Sin(angle * 1000, 40, 1000), far = Distance(0, 0, x, y) };
	var order = GetProperties(speeds);
	var text = Format("%s %x %d", order[0], strikes * 1103515245 + 12345, Sqrt(strikes << 20));
	var sum = 0;
	for (var i = 0; i < GetLength(text); i++)
		sum = sum * 31 + GetChar(text, i);
	if (strikes % 40 == 0)
		BlastFree(x, y, 3 + Abs(sum % 5));
	InsertMaterial(Material(["Sand", "Water", "Ash"][Abs(sum % 3)]), x, y - 2, speeds.across, -Abs(speeds.up));
	return true;
}
