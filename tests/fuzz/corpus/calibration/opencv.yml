%YAML:1.0
---
M1: !!opencv-matrix
   rows: 1
   dt: d
   data: [50, 0, 32, 0, 50, 24, 0, 0, 1]
D1: !!opencv-matrix
   rows: 1
   dt: d
   data: [-0.1, 0.02, 0, 0, 0.01]
M2: !!opencv-matrix
   rows: 1
   dt: d
   data: [50, 0, 32, 0, 50, 24, 0, 0, 1]
D2: !!opencv-matrix
   rows: 1
   dt: d
   data: [0.1, 0, 0.01, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, 0.01, 0.02]
R: !!opencv-matrix
   rows: 1
   dt: d
   data: [0.01, 0.02, 0]
T: !!opencv-matrix
   rows: 1
   dt: d
   data: [-60, 1, 2]
