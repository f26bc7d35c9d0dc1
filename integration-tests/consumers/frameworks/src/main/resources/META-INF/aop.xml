<aspectj>
  <aspects>
    <aspect name="app.WithAspectJ$Guard"/>
  </aspects>
  <weaver>
    <include within="app..*"/>
  </weaver>
</aspectj>
