%YAML:1.0
---
M1: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [100, 0, 48, 0, 100, 32, 0, 0, 1]
D1: !!opencv-matrix
   rows: 1
   cols: 4
   dt: d
   data: [-0.05, 0, 0, 0]
M2: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [100, 0, 48, 0, 100, 32, 0, 0, 1]
D2: !!opencv-matrix
   rows: 1
   cols: 4
   dt: d
   data: [-0.05, 0, 0, 0]
R: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [1, 0, 0, 0, 1, 0, 0, 0, 1]
T: !!opencv-matrix
   rows: 3
   cols: 1
   dt: d
   data: [-100, 0, 0]
