"""What people in an occupation do, after Matsunagi, Sasano, Takamura and Okumura, "Acquiring Activities of People
Engaged in Certain Occupations".
"""
