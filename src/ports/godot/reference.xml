<?xml version="1.0" encoding="UTF-8" ?>
<!-- The editor's help for both classes. The build writes 2 or 3 in place of each "%", and keeps a
     line that ends in "2D only" or "3D only" for that class alone. -->
<class name="MoteEffect%D" inherits="Node%D">
	<brief_description>
		Plays a particle effect from one of mote's effect files.
	</brief_description>
	<description>
		Set [member file] to an effect's JSON file. Whenever that is saved, or a file that it names, the effect goes on from the same instant in its new form.
		Each of the effect's params is a property named [code]params/NAME[/code], which an [AnimationPlayer] or a [Tween] can drive. Setting one to [code]null[/code] gives it back to the file.
		[codeblock]
		$Fire.set("params/height", 2.0)
		MoteEffect%D.spawn("res://mote/presets/magic_hit.json", global_position)
		[/codeblock]
		A metre of the effect is 100 pixels, or as many as the project setting [code]mote/effects/pixels_per_meter[/code] says. <!-- 2D only -->
		While the node is in the tree, use it only from the main thread.
	</description>
	<methods>
		<method name="burst">
			<return type="void" />
			<param index="0" name="count" type="int" />
			<param index="1" name="emitter" type="String" default="&quot;&quot;" />
			<description>Releases [param count] particles from one of [method get_emitters], or from the first, even if the effect is stopped.</description>
		</method>
		<method name="burst_at">
			<return type="void" />
			<param index="0" name="position" type="Vector%" />
			<param index="1" name="normal" type="Vector%" />
			<param index="2" name="count" type="int" />
			<param index="3" name="emitter" type="String" default="&quot;&quot;" />
			<description>As [method burst], at a global [param position], so that one node can serve every impact. The emitter's up is turned to [param normal], unless that is zero.</description>
		</method>
		<method name="clear">
			<return type="void" />
			<description>Removes every particle. Releasing goes on.</description>
		</method>
		<method name="get_bounds">
			<return type="Rect2" /> <!-- 2D only -->
			<return type="AABB" /> <!-- 3D only -->
			<description>Returns the global box around all that would be drawn now, or an empty one.</description>
		</method>
		<method name="get_emitters">
			<return type="PackedStringArray" />
			<description>Returns the paths of the effect's emitters. It is empty if the file has never loaded.</description>
		</method>
		<method name="get_files">
			<return type="PackedStringArray" />
			<description>Returns the effect's own file and all that it names: other effects, textures, models, fields and sounds.</description>
		</method>
		<method name="get_particle_count">
			<return type="int" />
			<description>Returns how many particles are alive.</description>
		</method>
		<method name="get_problems">
			<return type="PackedStringArray" />
			<description>Returns the errors and warnings of the latest load, each with its file, line and column.</description>
		</method>
		<method name="get_state_hash">
			<return type="int" />
			<description>Returns a hash of the simulation, the same on every machine and in [code]mote simulate[/code].</description>
		</method>
		<method name="get_time">
			<return type="float" />
			<description>Returns the seconds on the effect's own clock.</description>
		</method>
		<method name="is_playing">
			<return type="bool" />
			<description>Returns [code]true[/code] while anything is alive or still to be released, even in a pause.</description>
		</method>
		<method name="play">
			<return type="void" />
			<description>Releases from the beginning. If it has played before, the random draws are new, and particles in flight go on.</description>
		</method>
		<method name="restart">
			<return type="void" />
			<description>Removes every particle, and plays from time 0 with the same random draws.</description>
		</method>
		<method name="seek">
			<return type="void" />
			<param index="0" name="time" type="float" />
			<description>Jumps to [param time] seconds, with no cues or collisions on the way. It starts an effect that has not played yet.</description>
		</method>
		<method name="spawn" qualifiers="static">
			<return type="MoteEffect%D" />
			<param index="0" name="file" type="String" />
			<param index="1" name="position" type="Vector%" />
			<param index="2" name="parent" type="Node" default="null" />
			<description>
				Plays an effect once at a global [param position], with a new seed, and frees it when it has finished. An endless effect plays until you call [method stop].
				The node joins [param parent], or the scene that is current now, at the end of the frame. What you set on it before then counts from its start.
			</description>
		</method>
		<method name="stop">
			<return type="void" />
			<description>Stops releasing. The particles live out their lives, and then [signal finished] is emitted.</description>
		</method>
		<method name="teleport">
			<return type="void" />
			<description>Makes this frame's move a jump, with no particles or trail across the gap.</description>
		</method>
	</methods>
	<members>
		<member name="audio_bus" type="StringName" setter="set_audio_bus" getter="get_audio_bus" default="&amp;&quot;Master&quot;">The bus that the sounds of cues play on.</member>
		<member name="autoplay" type="bool" setter="set_autoplay" getter="get_autoplay" default="true">Plays on entering the tree. The editor then also repeats an effect that ends.</member>
		<member name="cast_shadows" type="bool" setter="set_cast_shadows" getter="get_cast_shadows" default="false">Makes opaque particles cast shadows.</member> <!-- 3D only -->
		<member name="emit_lights" type="bool" setter="set_emit_lights" getter="get_emit_lights" default="true">Lets the lights of particles shine on the scene.</member>
		<member name="file" type="String" setter="set_file" getter="get_file" default="&quot;&quot;">The path of the effect's file.</member>
		<member name="follow_targets" type="Dictionary" setter="set_follow_targets" getter="get_follow_targets" default="{}">The node, or its path, for each name in the effect's [code]follow[/code] keys. For [code]"hero/hand"[/code], name only [code]"hero"[/code]: the bone or node [code]hand[/code] is looked for inside it. Changing this starts the effect again.</member>
		<member name="free_when_finished" type="bool" setter="set_free_when_finished" getter="get_free_when_finished" default="false">Frees the node after [signal finished]. If its file does not load, it finishes at once.</member>
		<member name="layers" type="int" setter="set_layers" getter="get_layers" default="1">The render layers that it is drawn on, as in [member VisualInstance3D.layers].</member> <!-- 3D only -->
		<member name="paused" type="bool" setter="set_paused" getter="get_paused" default="false">Holds the effect still. A paused tree does too, according to [member Node.process_mode].</member>
		<member name="play_sounds" type="bool" setter="set_play_sounds" getter="get_play_sounds" default="true">Plays the sounds of cues, where they happen. The editor plays none.</member>
		<member name="quality" type="float" setter="set_quality" getter="get_quality" default="1.0">The share of its particles that it releases, from 0 to 1.</member>
		<member name="seed" type="int" setter="set_seed" getter="get_seed" default="0">Chooses the random draws. Changing it starts the effect again.</member>
		<member name="sorting_offset" type="float" setter="set_sorting_offset" getter="get_sorting_offset" default="0.0">Moves it forward among other transparent things, as [member VisualInstance3D.sorting_offset] does.</member> <!-- 3D only -->
		<member name="speed_scale" type="float" setter="set_speed_scale" getter="get_speed_scale" default="1.0">A factor on its time, from 0 to 100.</member>
		<member name="tint" type="Color" setter="set_tint" getter="get_tint" default="Color(1, 1, 1, 1)">Multiplies the colour of its particles and lights.</member>
		<member name="volume_db" type="float" setter="set_volume_db" getter="get_volume_db" default="0.0">Is added to the volume of each cue.</member>
	</members>
	<signals>
		<signal name="collided">
			<param index="0" name="hit_position" type="Vector%" />
			<param index="1" name="hit_normal" type="Vector%" />
			<param index="2" name="hit_velocity" type="Vector%" />
			<param index="3" name="emitter" type="String" />
			<description>Emitted for each particle that hits one of the effect's colliders. The vectors are global. An effect runs slower while this is connected.</description>
		</signal>
		<signal name="cue">
			<param index="0" name="cue_name" type="String" />
			<param index="1" name="cue_position" type="Vector%" />
			<description>Emitted for each of the effect's cues that has a name.</description>
		</signal>
		<signal name="finished">
			<description>Emitted when nothing is alive and nothing more will be released.</description>
		</signal>
		<signal name="shake">
			<param index="0" name="strength" type="float" />
			<param index="1" name="duration" type="float" />
			<description>Emitted for each cue that asks the camera to shake: by how far at first, and for how many seconds.</description>
		</signal>
	</signals>
</class>
