// The functions of Script reactions. OpenClonk looks for them in a scenario's System.ocg.

// A seed that lands on soil becomes turf. On anything else it withers.
global func Sprout(int x, int y, int hit_x, int hit_y, int xdir, int ydir, int seed, int ground)
{
	if (GetMaterialVal("Soil", "Material", ground))
		InsertMaterial(Material("Turf"), x, y);
	return true;
}
