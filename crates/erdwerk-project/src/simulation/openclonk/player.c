/* The player drops in from above with tools, cannot be hurt, and sees the whole landscape. */

func InitializePlayer(int player)
{
	var clonk = GetCrew(player);
	clonk->SetPosition(LandscapeWidth() / 2, 0);
	clonk->MakeInvincible();
	for (var tool in [Shovel, Pickaxe, Dynamite]) clonk->CreateContents(tool);
	SetPlayerZoomByViewRange(player, LandscapeWidth(), LandscapeHeight(), PLRZOOM_LimitMax);
	SetPlayerZoomByViewRange(player, LandscapeWidth(), LandscapeHeight(), PLRZOOM_Direct);
}
