Pulse
- Delay -
active: true
lowMin: 300
lowMax: 300
- Duration -
lowMin: 2400
lowMax: 2400
- Count -
min: 0
max: 500
- Emission -
lowMin: 60
lowMax: 60
highMin: 150
highMax: 250
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0
timelineCount: 3
timeline0: 0
timeline1: 0.5
timeline2: 1
- Life -
lowMin: 1200
lowMax: 1200
highMin: 2000
highMax: 2400
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Life Offset -
active: false
- X Offset -
active: true
lowMin: 20
lowMax: 60
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Offset -
active: false
- Spawn Shape -
shape: square
- Spawn Width -
lowMin: 20
lowMax: 20
highMin: 200
highMax: 200
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 40
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Scale -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 20
relative: false
scalingCount: 3
scaling0: 0.2
scaling1: 1
scaling2: 0.5
timelineCount: 3
timeline0: 0
timeline1: 0.3
timeline2: 1
- Velocity -
active: true
lowMin: 20
lowMax: 40
highMin: 50
highMax: 90
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 80
lowMax: 100
highMin: 120
highMax: 200
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation -
active: true
lowMin: 0
lowMax: 20
highMin: 30
highMax: 60
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: true
lowMin: 0
lowMax: 0
highMin: 10
highMax: 30
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -60
highMax: -60
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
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
continuous: true
aligned: true
additive: true
behind: false
- Image Path -
C:\art\spark.png
