"""The units that a column of fractions can have, named as the manual shows them."""

from typing import Annotated

Equity = Annotated[float, "equity"]
Mwc = Annotated[float, "MWC"]
Points = Annotated[float, "points"]
Worth = Annotated[float, "as `unit` says"]
Chance = Annotated[float, "chance"]
Share = Annotated[float, "share"]
Pr = Annotated[float, "PR"]
Rate = Annotated[float, "thousandths of equity"]
Pips = Annotated[float, "pips"]
Ratio = Annotated[float, "ratio"]
Count = Annotated[float, "count"]
Measured = Annotated[float, "that of the measure"]
