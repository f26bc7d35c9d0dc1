package dev.fermata.threads;

/**
 * Makes a stack overflow happen before the kernel changes anything, since it could not undo half of a change without
 * any stack.
 *
 * <p>The JVM checks on entry to a method that the stack can hold all of its locals. Compiled code checks the same, as
 * long as it has a branch that may take it back to the interpreter. That costs a few stores, where a recursion as deep
 * would take a microsecond.
 *
 * <p>Code that runs for the first time loads classes and links lambdas, which takes several times as much stack. So the
 * first checks of a JVM, and all those of operations that are rare and have many ways to go, do recurse.
 */
public final class Headroom {
    /** Never set. It is not final, so that compilers keep the branch. */
    private static boolean never;

    /** Each takes at least 200 bytes, interpreted or compiled. */
    private static final int LEVELS_TO_LOAD = 100;

    /** Threads race for it, which only brings more thorough checks. */
    private static int thoroughChecksLeft = 1_000;

    private Headroom() {}

    /** Throws {@link StackOverflowError} unless the stack has room for an operation that is used often. */
    public static void require() {
        if (thoroughChecksLeft > 0) {
            requireToLoad(1);
            thoroughChecksLeft--;
        }
        require16Kilobytes();
    }

    /** The same for any other. One that has passed with {@code times} 2 can be made of operations that ask for 1. */
    public static void requireToLoad(int times) {
        recurse(times * LEVELS_TO_LOAD, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** The arguments are needed after the call, so every compiler must keep them in the frame. */
    private static long recurse(
            int levels,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h,
            long i,
            long j,
            long k,
            long l) {
        if (levels == 0) {
            require16Kilobytes();
            return 0;
        }
        return recurse(levels - 1, a + 1, b + 1, c + 1, d + 1, e + 1, f + 1, g + 1, h + 1, i + 1, j + 1, k + 1, l + 1)
                ^ a
                ^ b
                ^ c
                ^ d
                ^ e
                ^ f
                ^ g
                ^ h
                ^ i
                ^ j
                ^ k
                ^ l;
    }

    @SuppressWarnings({"UnusedVariable", "MultiVariableDeclaration"})
    private static void require16Kilobytes() {
        long aA, bA, cA, dA, eA, fA, gA, hA, iA, jA, kA, lA, mA, nA, oA, pA, qA, rA, sA, tA, uA, vA, wA, xA, yA, zA;
        long aB, bB, cB, dB, eB, fB, gB, hB, iB, jB, kB, lB, mB, nB, oB, pB, qB, rB, sB, tB, uB, vB, wB, xB, yB, zB;
        long aC, bC, cC, dC, eC, fC, gC, hC, iC, jC, kC, lC, mC, nC, oC, pC, qC, rC, sC, tC, uC, vC, wC, xC, yC, zC;
        long aD, bD, cD, dD, eD, fD, gD, hD, iD, jD, kD, lD, mD, nD, oD, pD, qD, rD, sD, tD, uD, vD, wD, xD, yD, zD;
        long aE, bE, cE, dE, eE, fE, gE, hE, iE, jE, kE, lE, mE, nE, oE, pE, qE, rE, sE, tE, uE, vE, wE, xE, yE, zE;
        long aF, bF, cF, dF, eF, fF, gF, hF, iF, jF, kF, lF, mF, nF, oF, pF, qF, rF, sF, tF, uF, vF, wF, xF, yF, zF;
        long aG, bG, cG, dG, eG, fG, gG, hG, iG, jG, kG, lG, mG, nG, oG, pG, qG, rG, sG, tG, uG, vG, wG, xG, yG, zG;
        long aH, bH, cH, dH, eH, fH, gH, hH, iH, jH, kH, lH, mH, nH, oH, pH, qH, rH, sH, tH, uH, vH, wH, xH, yH, zH;
        long aI, bI, cI, dI, eI, fI, gI, hI, iI, jI, kI, lI, mI, nI, oI, pI, qI, rI, sI, tI, uI, vI, wI, xI, yI, zI;
        long aJ, bJ, cJ, dJ, eJ, fJ, gJ, hJ, iJ, jJ, kJ, lJ, mJ, nJ, oJ, pJ, qJ, rJ, sJ, tJ, uJ, vJ, wJ, xJ, yJ, zJ;
        long aK, bK, cK, dK, eK, fK, gK, hK, iK, jK, kK, lK, mK, nK, oK, pK, qK, rK, sK, tK, uK, vK, wK, xK, yK, zK;
        long aL, bL, cL, dL, eL, fL, gL, hL, iL, jL, kL, lL, mL, nL, oL, pL, qL, rL, sL, tL, uL, vL, wL, xL, yL, zL;
        long aM, bM, cM, dM, eM, fM, gM, hM, iM, jM, kM, lM, mM, nM, oM, pM, qM, rM, sM, tM, uM, vM, wM, xM, yM, zM;
        long aN, bN, cN, dN, eN, fN, gN, hN, iN, jN, kN, lN, mN, nN, oN, pN, qN, rN, sN, tN, uN, vN, wN, xN, yN, zN;
        long aO, bO, cO, dO, eO, fO, gO, hO, iO, jO, kO, lO, mO, nO, oO, pO, qO, rO, sO, tO, uO, vO, wO, xO, yO, zO;
        long aP, bP, cP, dP, eP, fP, gP, hP, iP, jP, kP, lP, mP, nP, oP, pP, qP, rP, sP, tP, uP, vP, wP, xP, yP, zP;
        long aQ, bQ, cQ, dQ, eQ, fQ, gQ, hQ, iQ, jQ, kQ, lQ, mQ, nQ, oQ, pQ, qQ, rQ, sQ, tQ, uQ, vQ, wQ, xQ, yQ, zQ;
        long aR, bR, cR, dR, eR, fR, gR, hR, iR, jR, kR, lR, mR, nR, oR, pR, qR, rR, sR, tR, uR, vR, wR, xR, yR, zR;
        long aS, bS, cS, dS, eS, fS, gS, hS, iS, jS, kS, lS, mS, nS, oS, pS, qS, rS, sS, tS, uS, vS, wS, xS, yS, zS;
        long aT, bT, cT, dT, eT, fT, gT, hT, iT, jT, kT, lT, mT, nT, oT, pT, qT, rT, sT, tT, uT, vT, wT, xT, yT, zT;
        long aU, bU, cU, dU, eU, fU, gU, hU, iU, jU, kU, lU, mU, nU, oU, pU, qU, rU, sU, tU, uU, vU, wU, xU, yU, zU;
        long aV, bV, cV, dV, eV, fV, gV, hV, iV, jV, kV, lV, mV, nV, oV, pV, qV, rV, sV, tV, uV, vV, wV, xV, yV, zV;
        long aW, bW, cW, dW, eW, fW, gW, hW, iW, jW, kW, lW, mW, nW, oW, pW, qW, rW, sW, tW, uW, vW, wW, xW, yW, zW;
        long aX, bX, cX, dX, eX, fX, gX, hX, iX, jX, kX, lX, mX, nX, oX, pX, qX, rX, sX, tX, uX, vX, wX, xX, yX, zX;
        long aY, bY, cY, dY, eY, fY, gY, hY, iY, jY, kY, lY, mY, nY, oY, pY, qY, rY, sY, tY, uY, vY, wY, xY, yY, zY;
        long aZ, bZ, cZ, dZ, eZ, fZ, gZ, hZ, iZ, jZ, kZ, lZ, mZ, nZ, oZ, pZ, qZ, rZ, sZ, tZ, uZ, vZ, wZ, xZ, yZ, zZ;
        long a0, b0, c0, d0, e0, f0, g0, h0, i0, j0, k0, l0, m0, n0, o0, p0, q0, r0, s0, t0, u0, v0, w0, x0, y0, z0;
        long a1, b1, c1, d1, e1, f1, g1, h1, i1, j1, k1, l1, m1, n1, o1, p1, q1, r1, s1, t1, u1, v1, w1, x1, y1, z1;
        long a2, b2, c2, d2, e2, f2, g2, h2, i2, j2, k2, l2, m2, n2, o2, p2, q2, r2, s2, t2, u2, v2, w2, x2, y2, z2;
        long a3, b3, c3, d3, e3, f3, g3, h3, i3, j3, k3, l3, m3, n3, o3, p3, q3, r3, s3, t3, u3, v3, w3, x3, y3, z3;
        long a4, b4, c4, d4, e4, f4, g4, h4, i4, j4, k4, l4, m4, n4, o4, p4, q4, r4, s4, t4, u4, v4, w4, x4, y4, z4;
        long a5, b5, c5, d5, e5, f5, g5, h5, i5, j5, k5, l5, m5, n5, o5, p5, q5, r5, s5, t5, u5, v5, w5, x5, y5, z5;
        long a6, b6, c6, d6, e6, f6, g6, h6, i6, j6, k6, l6, m6, n6, o6, p6, q6, r6, s6, t6, u6, v6, w6, x6, y6, z6;
        long a7, b7, c7, d7, e7, f7, g7, h7, i7, j7, k7, l7, m7, n7, o7, p7, q7, r7, s7, t7, u7, v7, w7, x7, y7, z7;
        long a8, b8, c8, d8, e8, f8, g8, h8, i8, j8, k8, l8, m8, n8, o8, p8, q8, r8, s8, t8, u8, v8, w8, x8, y8, z8;
        long a9, b9, c9, d9, e9, f9, g9, h9, i9, j9, k9, l9, m9, n9, o9, p9, q9, r9, s9, t9, u9, v9, w9, x9, y9, z9;
        long aa, ba, ca, da, ea, fa, ga, ha, ia, ja, ka, la, ma, na, oa, pa, qa, ra, sa, ta, ua, va, wa, xa, ya, za;
        long ab, bb, cb, db, eb, fb, gb, hb, ib, jb, kb, lb, mb, nb, ob, pb, qb, rb, sb, tb, ub, vb, wb, xb, yb, zb;
        long ac, bc, cc, dc, ec, fc, gc, hc, ic, jc, kc, lc, mc, nc, oc, pc, qc, rc, sc, tc, uc, vc, wc, xc, yc, zc;
        long ad, bd, cd, dd, ed, fd, gd, hd, id, jd, kd, ld, md, nd, od, pd, qd, rd, sd, td, ud, vd, wd, xd, yd, zd;
        if (never) {
            throw new Error("unreachable");
        }
    }
}
