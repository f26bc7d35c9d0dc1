plugins { java; jacoco }
repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("dev.fermata:fermata-runtime:0.2.0")
    annotationProcessor("dev.fermata:fermata-processor:0.2.0")
    testAnnotationProcessor("dev.fermata:fermata-processor:0.2.0")
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.4")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher:1.14.4")
}
jacoco { toolVersion = "0.8.15" }
tasks.withType<Test> { useJUnitPlatform() }

val testAsWritten = tasks.register<Test>("testAsWritten") {
    testClassesDirs = sourceSets.test.get().output.classesDirs
    classpath = sourceSets.test.get().runtimeClasspath
    systemProperty("fermata.asWritten", "true")
}
tasks.jacocoTestReport {
    dependsOn(testAsWritten)
    executionData.setFrom(layout.buildDirectory.file("jacoco/testAsWritten.exec"))
    classDirectories.setFrom(sourceSets.main.get().output.classesDirs.asFileTree.matching {
        exclude("**/*Coroutines.class", "**/*Coroutines$*.class")
    })
    reports.xml.required = true
}
tasks.check { dependsOn(tasks.jacocoTestReport) }
