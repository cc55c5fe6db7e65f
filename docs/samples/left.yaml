image_width: 450
image_height: 375
distortion_model: plumb_bob
camera_matrix: {rows: 3, cols: 3, data: [400, 0, 225, 0, 400, 187, 0, 0, 1]}
distortion_coefficients: {rows: 1, cols: 5, data: [0.0, 0.0, 0.0, 0.0, 0.0]}
rectification_matrix: {rows: 3, cols: 3, data: [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]}
projection_matrix: {rows: 3, cols: 4, data: [400, 0, 225, 0, 0, 400, 187, 0, 0, 0, 1, 0]}
