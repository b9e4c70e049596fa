extends WorldEnvironment
## Keeps the sample playable where a processor does the drawing, as in a virtual machine.


func _ready() -> void:
	if "llvmpipe" not in RenderingServer.get_video_adapter_name():
		return
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	RenderingServer.directional_shadow_atlas_set_size(2048, true)
	RenderingServer.directional_soft_shadow_filter_set_quality(RenderingServer.SHADOW_QUALITY_HARD)
