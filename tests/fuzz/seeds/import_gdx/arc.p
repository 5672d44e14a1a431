Arc
- Delay -
active: false
- Duration -
lowMin: 1000
lowMax: 1000
- Count -
min: 120
max: 120
- Emission -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 1500
highMax: 3000
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 100
highMax: 400
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: ellipse
edges: true
side: top
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 200
highMax: 200
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 80
highMax: 80
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 5
lowMax: 10
highMin: 20
highMax: 30
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Y Scale -
active: true
lowMin: 0
lowMax: 0
highMin: 30
highMax: 50
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.5
timelineCount: 2
timeline0: 0
timeline1: 1
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 40
highMax: 80
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.2
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: true
lowMin: 0
lowMax: 0
highMin: 10
highMax: 20
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 6
colors0: 1
colors1: 0
colors2: 0
colors3: 0
colors4: 0
colors5: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Transparency -
lowMin: 0
lowMax: 0
highMin: 0.6
highMax: 1
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Options -
attached: false
continuous: false
aligned: true
additive: false
behind: false
premultipliedAlpha: false
spriteMode: single
- Image Paths -
spark.png
