import numpy as np
from scipy import special

from ..clumps import error_at_margin
from ..decision import Decision
from ..elementwise import Real, as_columns, shaped_like
from ..model import Design
from .lumps import Lumps

_NODES = np.linspace(-4.5, 4.5, 37)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()
OPT=dict(dist='wh',cc=0.0,mode='min',sph=0,p=1,q=0)

def power(plain, lumps, decision, critical):
    given = (plain, critical, decision.margin, lumps.gap, lumps.variance, *lumps.design[:3], *lumps[3:])
    plain, critical, margin, gap, variance, items, even, runs, clusters, chance, skewness, kurtosis = (c[:, None] for c in as_columns(*given))
    lumps = Lumps(gap, variance, Design(items, even, runs), clusters, chance, skewness, kurtosis)
    some = -np.expm1(clusters * np.log1p(-np.minimum(chance, 1 - 1e-15)))
    cv2 = np.maximum((1 + (kurtosis - 1) / clusters) * some - 1, 1e-12)
    if OPT['dist']=='wh':
        s=np.minimum(cv2/9,0.5); ratio = np.maximum(1 - s + _NODES * s**0.5, 0.05) ** 3
    else: ratio=np.exp(_NODES*np.sqrt(np.log1p(cv2)))
    ratio /= (ratio @ _WEIGHTS)[:, None]
    squares = ratio * variance / some
    var_ratio=((ratio-1)**2@_WEIGHTS)[:,None]
    share = np.clip((1 - chance) / np.maximum(chance * (kurtosis - 1),1e-12), 0, 1)
    carriers = np.clip(lumps.carriers / some * (1 + share * (ratio - 1)), 1, clusters)
    spread = lumps.spread(squares, carriers)
    left = np.maximum((variance + gap**2) / some - (gap / some) ** 2, 0.02 * variance)
    cov = skewness / clusters**0.5 * variance**0.5 - gap * (1 / some - 1)
    rho = np.clip(cov / np.sqrt(left * cv2), -0.975, 0.975)
    centre = gap / some + rho * np.sqrt(left / np.maximum(var_ratio,1e-30)) * (ratio - 1)
    sd = np.sqrt(left * (1 - rho**2) * ratio)
    error = np.sqrt(squares)
    def cdf(z):
        if not OPT['sph']: return special.ndtr(z)
        n=np.maximum(spread.carriers*OPT['sph'],1.5)
        return special.betainc((n-1)/2,(n-1)/2,np.clip(.5+z/np.sqrt(n)/2,0,1))
    def succeeds(error, tie, cc):
        room = margin - critical * error - cc
        above = cdf((room + centre) / sd)
        if decision.goal == "equivalence":
            above = np.maximum(above - cdf((centre - room) / sd), 0)
        return some[:, 0] * (above @ _WEIGHTS) + ((1 - some) * (margin >= critical * tie))[:, 0]
    e=error_at_margin(error, margin, spread.clump, items)
    held = succeeds(e, error_at_margin(0.0, margin, 1 / even, items), OPT['cc']*np.sqrt(squares/carriers)/np.maximum(kurtosis*chance,1)**OPT['p']/carriers**OPT['q'])
    free = succeeds(error, 0.0,0.)
    plain=plain[:,0]
    r={'ratio':plain*np.minimum(held/np.maximum(free,1e-300),1),'raw':held,'min':np.minimum(plain,held)}[OPT['mode']]
    return shaped_like(r, *given)
