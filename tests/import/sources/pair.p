Beam
- Delay -
active: false
- Duration -
lowMin: 2000
lowMax: 2000
- Count -
min: 0
max: 500
- Emission -
lowMin: 0
lowMax: 0
highMin: 80
highMax: 80
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 2000
highMax: 2000
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset -
active: false
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: line
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 100
highMax: 200
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: -50
highMax: -50
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 12
highMax: 12
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Scale -
active: false
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 60
highMax: 60
relative: false
scalingCount: 2
scaling0: 1
scaling1: -1
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 0
lowMax: 0
highMin: 30
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 3
colors0: 1
colors1: 1
colors2: 1
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Options -
attached: false
continuous: false
aligned: false
additive: false
behind: false
premultipliedAlpha: false
spriteMode: single
- Image Paths -
spark.png


Beam
- Delay -
active: true
lowMin: 400
lowMax: 400
- Duration -
lowMin: 2000
lowMax: 2000
- Count -
min: 0
max: 500
- Emission -
lowMin: 0
lowMax: 0
highMin: 60
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 1500
highMax: 1500
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset -
active: false
- X Offset -
active: false
- Y Offset -
active: true
lowMin: 50
lowMax: 50
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Shape -
shape: ellipse
edges: false
side: both
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 300
highMax: 300
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 60
highMax: 60
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 4
lowMax: 4
highMin: 24
highMax: 24
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Y Scale -
active: false
- Velocity -
active: false
- Angle -
active: false
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 3
colors0: 0
colors1: 1
colors2: 0
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Options -
attached: false
continuous: false
aligned: false
additive: false
behind: false
premultipliedAlpha: false
spriteMode: single
- Image Paths -
spark.png
