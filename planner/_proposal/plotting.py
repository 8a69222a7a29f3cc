"""What all charts share. Only Matplotlib's Figure API is used: pyplot's global state is not thread-safe."""

import io
import warnings

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from .chart_file import MAKER

# Okabe and Ito's colours, each with its own dashes so that the lines also differ in grey.
LINES = (("#0072B2", "-"), ("#D55E00", "--"), ("#009E73", "-."))
BLUE, INK, GREY = LINES[0][0], "#1A1A1A", "#666666"
FONT_SIZE = 8.5


def figure_of(height: float = 2.3) -> Figure:
    figure = Figure(figsize=(6.7, height), dpi=200, layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def png_of(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        # A letter that the font lacks is drawn as a box; the table beside the chart has the name in full.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(buffer, format="png", dpi=200, facecolor="white", metadata={"Software": MAKER})
    return buffer.getvalue()


def finish(axes: Axes, x_label: str) -> None:
    axes.set_facecolor("white")
    axes.set_xlabel(x_label + " (log scale)" * (axes.get_xscale() == "log"), fontsize=FONT_SIZE)
    axes.tick_params(labelsize=FONT_SIZE - 0.5, color=GREY, labelcolor=INK)
    axes.grid(color="#E4E4E4", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(GREY)
    axes.xaxis.label.set_color(INK)
    axes.yaxis.label.set_color(INK)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="best", fontsize=FONT_SIZE - 1, facecolor="white", edgecolor="none", labelcolor=INK)
